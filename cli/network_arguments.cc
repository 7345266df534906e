#include "cli/network_arguments.h"

namespace dooq {
namespace {

constexpr double kMostSeconds = 1e7;

Parameter KeysParameter() {
  return {"--keys", "DIR", "Keys from `dooq keygen`; needed for any address but loopback"};
}

}  // namespace

Parameters ContactParameters() {
  return {{"--coordinator", "HOST:PORT", "The coordinator's address; by default 127.0.0.1:7447"},
          KeysParameter(),
          {"--run", "ID", "Join only the run with this id, from its run.json"},
          {"--wait", "SECONDS", "How long to wait for the coordinator's first answer"}};
}

Contact ReadContact(const Arguments& arguments) {
  Contact contact = Contact::FromEnvironment();
  if (arguments.Has("--coordinator")) {
    contact.coordinator = Address::Parse(arguments.Text("--coordinator"), "--coordinator");
  }
  contact.keys = Keys(arguments.Text("--keys", contact.keys.folder()));
  contact.run = arguments.Text("--run", contact.run);
  contact.seat = arguments.Text("--seat", contact.seat);
  contact.wait_seconds = arguments.Number("--wait", contact.wait_seconds, 0, kMostSeconds);
  return contact;
}

Parameters TermsParameters() {
  return {{"--listen", "HOST:PORT", "The coordinator's address; it uses the next two ports too"},
          KeysParameter(),
          {"--wait", "SECONDS", "How long to wait for all processes to join; by default 300"},
          {"--grace", "SECONDS", "How long to wait for a lost process; by default 30"},
          {"--patience", "SECONDS", "How long an agent may think about one cycle; by default 600"}};
}

Terms ReadTerms(const Arguments& arguments, bool launch) {
  Terms terms{.launch = launch};
  if (launch) terms.listen.port = 0;
  if (arguments.Has("--listen"))
    terms.listen = Address::Parse(arguments.Text("--listen"), "--listen");
  terms.keys =
      Keys(arguments.Text("--keys", launch ? "" : Contact::FromEnvironment().keys.folder()));
  terms.wait_seconds = arguments.Number("--wait", terms.wait_seconds, 1, kMostSeconds);
  terms.grace_seconds = arguments.Number("--grace", terms.grace_seconds, 2, kMostSeconds);
  terms.patience_seconds = arguments.Number("--patience", terms.patience_seconds, 1, kMostSeconds);
  return terms;
}

}  // namespace dooq

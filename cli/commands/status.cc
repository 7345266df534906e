#include <fmt/core.h>

#include "cli/network_arguments.h"
#include "core/error.h"
#include "dooq/host.pb.h"
#include "net/socket.h"

namespace dooq {
namespace {

wire::RunStatus Query(const Contact& contact, double wait_seconds) {
  Network network(contact.keys, false);
  Line line(network, contact.coordinator);
  wire::ToHost query;
  query.mutable_status_query();
  wire::ToCoordinator envelope;
  envelope.set_host(query.SerializeAsString());
  line.Send(envelope.SerializeAsString());
  const std::string where = contact.coordinator.Format();
  for (const Clock::time_point start = Clock::now(); SecondsSince(start) < wait_seconds;) {
    const std::optional<std::string_view> bytes = line.Receive(Milliseconds(50));
    wire::FromCoordinator message;
    wire::FromHost answer;
    if (bytes && Parse(*bytes, message) && Parse(message.host(), answer)) return answer.status();
    if (const std::string cause = line.Rejection(); !cause.empty()) {
      throw InputError(fmt::format("cannot ask the coordinator at {}: {}", where, cause));
    }
  }
  throw ProtocolError(fmt::format("no coordinator answered at {} in {} s", where, wait_seconds));
}

void ExecuteStatus(const Arguments& arguments) {
  const Contact contact = ReadContact(arguments);
  const wire::RunStatus status = Query(contact, arguments.Has("--wait") ? contact.wait_seconds : 5);
  fmt::print("{} (run {}): {:.1f}% done, {} of {} trials finished{}\n\n", status.experiment(),
             status.run(), 100 * status.progress(), status.finished_trials(), status.trials(),
             status.stopping() ? ", stopping" : "");
  std::vector<Names> rows = {{"seat", "state", "address", "answers in"}};
  wire::RunStatus::Member slowest;
  for (const wire::RunStatus::Member& member : status.members()) {
    const double awaited = member.awaited_seconds();
    const double answer = member.answer_seconds();
    rows.push_back({member.name(),
                    awaited > 0 ? fmt::format("awaited for {:.0f} s", awaited) : "joined",
                    member.address(), answer > 0 ? FormatNumber(1000 * answer) + " ms" : ""});
    if (answer > slowest.answer_seconds()) slowest = member;
  }
  fmt::print("{}", FormatColumns(rows, 3));
  if (!slowest.name().empty()) fmt::print("\nThe slowest seat is {}.\n", slowest.name());
}

}  // namespace

Command StatusCommand() {
  Parameters parameters = ContactParameters();
  std::erase_if(parameters, [](const Parameter& parameter) { return parameter.name == "--run"; });
  return {"status",
          "Show who has joined a run, who is awaited, and its progress",
          parameters,
          {"dooq status --coordinator lab1:7447 --keys keys"},
          ExecuteStatus};
}

}  // namespace dooq

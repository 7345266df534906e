#include "net/contact.h"

#include <cstdlib>

namespace dooq {
namespace {

std::string Variable(const char* name) {
  const char* value = std::getenv(name);
  return value == nullptr ? "" : value;
}

}  // namespace

Contact Contact::FromEnvironment() {
  Contact contact{.keys = Keys(Variable("DOOQ_KEYS")),
                  .run = Variable("DOOQ_RUN"),
                  .seat = Variable("DOOQ_SEAT")};
  if (const std::string address = Variable("DOOQ_COORDINATOR"); !address.empty()) {
    contact.coordinator = Address::Parse(address, "DOOQ_COORDINATOR");
  }
  return contact;
}

}  // namespace dooq

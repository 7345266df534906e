#pragma once

#include "cli/command.h"
#include "coordinator/terms.h"
#include "net/contact.h"

namespace dooq {

// The options of a process that connects to a coordinator. They default to the DOOQ_* variables.
Parameters ContactParameters();
Contact ReadContact(const Arguments& arguments);

// The options of a coordinator. With `launch`, it takes any free port by default.
Parameters TermsParameters();
Terms ReadTerms(const Arguments& arguments, bool launch);

}  // namespace dooq

#pragma once

#include <functional>

namespace dooq {

// Runs the body of a program's main. What it throws is logged and becomes the exit status.
int RunProgram(const std::function<void()>& body);

}  // namespace dooq

#pragma once

#include <functional>

namespace dooq {

inline constexpr int kInterruptedStatus = 130;

// Runs the body of a program's main. What it throws is logged and becomes the exit status.
int RunProgram(const std::function<void()>& body);

}  // namespace dooq

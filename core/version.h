#pragma once

#include <string_view>

namespace dooq {

// CMake reads the project's version from this line.
inline constexpr std::string_view kVersion = "0.1.0";

// Of a run's folder, its results and its checkpoints. docs/output.md describes the format.
inline constexpr int kFormatVersion = 1;

// Of the messages in proto/. Processes with different versions refuse each other.
inline constexpr int kProtocolVersion = 1;

}  // namespace dooq

#pragma once

#include <fmt/core.h>

#include <string>

// Messages on standard error. spdlog's headers are slow to compile, so only log.cc has them.
namespace dooq::log {

enum class Level { kDebug, kInfo, kWarning, kError };

// Lower levels are not shown.
void SetLevel(Level least);
Level level();

// Names this process before each later message.
void SetName(const std::string& who);

void Write(Level level, const std::string& message);

// Shows a line on a terminal until the next line or message replaces it. "" removes it.
void Status(const std::string& line);

template <typename... T>
void Debug(fmt::format_string<T...> format, T&&... values) {
  Write(Level::kDebug, fmt::format(format, std::forward<T>(values)...));
}

template <typename... T>
void Info(fmt::format_string<T...> format, T&&... values) {
  Write(Level::kInfo, fmt::format(format, std::forward<T>(values)...));
}

template <typename... T>
void Warn(fmt::format_string<T...> format, T&&... values) {
  Write(Level::kWarning, fmt::format(format, std::forward<T>(values)...));
}

}  // namespace dooq::log

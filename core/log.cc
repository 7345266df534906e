#include "core/log.h"

#include <spdlog/logger.h>
#include <spdlog/sinks/stdout_color_sinks.h>

#include <cstdlib>
#include <mutex>
#include <utility>

#include "core/text.h"

namespace dooq::log {
namespace {

constexpr int kSpdlogOffset = spdlog::level::debug - static_cast<int>(Level::kDebug);

spdlog::level::level_enum Convert(Level level) {
  return static_cast<spdlog::level::level_enum>(static_cast<int>(level) + kSpdlogOffset);
}

spdlog::logger& Logger() {
  static spdlog::logger logger = [] {
    const char* no_color = std::getenv("NO_COLOR");
    const bool plain = no_color != nullptr && *no_color != '\0';
    spdlog::logger made("dooq",
                        std::make_shared<spdlog::sinks::stderr_color_sink_mt>(
                            plain ? spdlog::color_mode::never : spdlog::color_mode::automatic));
    made.set_pattern("%^%l%$: %v");
    return made;
  }();
  return logger;
}

std::mutex status_mutex;
int status_width = 0;

// Spaces cover the old line, so that no escape code is needed.
void ReplaceStatus(const std::string& line) {
  const int old_width = std::exchange(status_width, Width(line));
  if (old_width == 0 && line.empty()) return;
  const std::string text = line + std::string(std::max(0, old_width - status_width), ' ') + "\r";
  std::fputs(text.c_str(), stderr);
}

}  // namespace

void SetLevel(Level least) { Logger().set_level(Convert(least)); }

Level level() { return static_cast<Level>(Logger().level() - kSpdlogOffset); }

void SetName(const std::string& who) {
  Logger().set_pattern("%^%l%$: " + Join(Split(who, "%"), "%%") + ": %v");
}

void Write(Level level, const std::string& message) {
  if (!Logger().should_log(Convert(level))) return;
  const std::lock_guard lock(status_mutex);
  ReplaceStatus("");
  Logger().log(Convert(level), spdlog::string_view_t(message));
}

void Status(const std::string& line) {
  const std::lock_guard lock(status_mutex);
  ReplaceStatus(line);
}

}  // namespace dooq::log

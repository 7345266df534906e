#include "core/log.h"

#include <spdlog/logger.h>
#include <spdlog/sinks/stdout_color_sinks.h>

#include <cstdlib>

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

}  // namespace

void SetLevel(Level least) { Logger().set_level(Convert(least)); }

Level level() { return static_cast<Level>(Logger().level() - kSpdlogOffset); }

void SetName(const std::string& who) {
  Logger().set_pattern("%^%l%$: " + Join(Split(who, "%"), "%%") + ": %v");
}

void Write(Level level, const std::string& message) {
  Logger().log(Convert(level), spdlog::string_view_t(message));
}

}  // namespace dooq::log

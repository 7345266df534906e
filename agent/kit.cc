#include "agent/kit.h"

#include "agent/process.h"
#include "core/exit_status.h"

namespace dooq {

int Play(const LearnerKind& kind) {
  return RunProgram([&] { PlaySeat(Contact::FromEnvironment(), {.external = kind}); });
}

Settings CustomSettings(const SeatBrief& brief) {
  return Settings::Parse({"agent.settings", brief.agent.custom});
}

}  // namespace dooq

#pragma once

#include "core/experiment.h"
#include "dooq/agent.pb.h"

// Posts and log entries as messages.
namespace dooq {

// Fills in the seat, its briefs and its row width.
void Encode(const Post& post, wire::Welcome& welcome);
Post Decode(const wire::Welcome& welcome);

wire::Publication Encode(std::uint64_t ticket, int index, const Broadcast& entry);
Broadcast Decode(const wire::Publication& publication);

}  // namespace dooq

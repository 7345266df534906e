#pragma once

#include <string>
#include <string_view>

#include "core/result.h"

// Results as bytes, the same on the wire and on disk, and snapshots.
namespace dooq {

std::string EncodeResult(const TrialResult& result);

// Throws ProtocolError.
TrialResult DecodeResult(std::string_view bytes);

// Only for the wire. coordinator/snapshot_file.h has the stored form.
std::string EncodeSnapshot(const Snapshot& snapshot);
Snapshot DecodeSnapshot(std::string_view bytes);

}  // namespace dooq

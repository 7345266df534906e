#pragma once

#include <string>
#include <string_view>

#include "core/result.h"

// Results as bytes, the same on the wire and on disk.
namespace dooq {

std::string EncodeResult(const TrialResult& result);

// Throws ProtocolError.
TrialResult DecodeResult(std::string_view bytes);

}  // namespace dooq

#pragma once

#include <optional>
#include <string_view>

#include "core/experiment.h"
#include "net/uplink.h"

namespace dooq {

// Each fuzzer defines it. Whatever it throws is a finding.
void Fuzz(std::string_view input);

// The messages in an input.
Names SplitMessages(std::string_view input);

// A file of tests/experiments.
Experiment ReadSample(const std::string& name);

// Reads a bundle, which may be refused. If it is not, its settings as used must read back
// unchanged.
void CheckReading(const Bundle& bundle);

// A worker's line to a coordinator that welcomes it and then says nothing.
struct Worker {
  Worker();

  Network network{Keys(), true};
  Hub coordinator{network, {.port = 0}};
  std::optional<Uplink> uplink;
};

}  // namespace dooq

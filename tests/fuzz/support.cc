#include "tests/fuzz/support.h"

#include <google/protobuf/stubs/logging.h>

#include <thread>

#include "cli/program.h"
#include "core/error.h"
#include "core/log.h"

namespace dooq {

Names SplitMessages(std::string_view input) {
  constexpr std::size_t kMostMessages = 50;
  Names messages = Split(input, "||");
  messages.resize(std::min(messages.size(), kMostMessages));
  return messages;
}

Experiment ReadSample(const std::string& name) {
  return ReadExperiment(std::filesystem::path(DOOQ_SOURCE_DIR) / "tests/experiments" / name,
                        BuiltInCatalog());
}

void CheckReading(const Bundle& bundle) {
  static const Catalog kCatalog = BuiltInCatalog();
  Bundle used;
  try {
    used = ReadExperiment(bundle, kCatalog).used;
  } catch (const InputError&) {
    return;
  }
  if (ReadExperiment(used, kCatalog).used.text != used.text) {
    throw std::logic_error("these settings do not read back:\n" + used.text);
  }
}

Worker::Worker() {
  const std::jthread host([this] {
    Letter hello;
    coordinator.Receive(hello, std::chrono::minutes(1));
    wire::FromCoordinator answer;
    answer.mutable_welcome()->set_grace_seconds(1e9);
    coordinator.Send(hello.sender.to_string_view(), answer.SerializeAsString());
  });
  uplink.emplace(network, Contact{coordinator.address()}, wire::Hello());
}

}  // namespace dooq

// NOLINTNEXTLINE(readability-identifier-naming): libFuzzer's name.
extern "C" int LLVMFuzzerTestOneInput(const char* data, std::size_t size) {
  static const google::protobuf::LogSilencer kSilencer;
  dooq::log::SetLevel(dooq::log::Level::kError);
  dooq::Fuzz({data, size});
  return 0;
}

#pragma once

#include <optional>

#include "coordinator/books.h"
#include "coordinator/bus.h"
#include "dooq/host.pb.h"

namespace dooq {

// Carries out the server's calls to the ledger during one epoch, each once.
class Clerk {
 public:
  // Takes back the trials of any earlier epoch.
  Clerk(const Experiment& experiment, Books& books, Bus& bus);

  // Null for a call of another epoch, or an old one.
  const wire::Return* Serve(const wire::Call& call);
  void Note(const wire::Pulse& pulse);

  [[nodiscard]] std::uint64_t epoch() const { return epoch_; }
  // Set when the server's cycle is over.
  [[nodiscard]] const std::optional<wire::End>& end() const { return end_; }
  // Whether this epoch has stored a checkpoint or a result.
  [[nodiscard]] bool progressed() const { return progressed_; }

 private:
  void Act(const wire::Call& call, const std::string& data);
  void Take();
  void SendChunk();
  void Finish(const TrialResult& result);
  void RequireOut(Job job) const;

  const Experiment& experiment_;
  Books& books_;
  Bus& bus_;
  std::uint64_t epoch_;
  wire::Return last_;
  std::string upload_;
  std::string download_;
  std::size_t downloaded_ = 0;
  std::int64_t episodes_ = 0;
  bool progressed_ = false;
  std::optional<wire::End> end_;
};

}  // namespace dooq

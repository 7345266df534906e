#pragma once

#include <optional>
#include <vector>

#include "agent/local_seat.h"
#include "agent/subscription.h"

namespace dooq {

// Turns the server's requests into calls of a LocalSeat, and its answers into replies.
class Responder {
 public:
  Responder(Post post, std::vector<LearnerKind> kinds, Subscription& subscription);

  // The reply to send, or nothing. A fault of a learner becomes the reply's error.
  std::optional<std::string_view> Respond(std::string_view bytes);

 private:
  struct Lane {
    std::uint64_t ticket = 0;
    int delivered = 0;
    std::string restored;  // The parts so far.
  };

  bool Handle();
  Lane& At(std::uint32_t lane);
  void Reset(std::uint32_t lanes);
  void End(std::uint32_t lane);
  void Begin(const wire::Begin& begin);
  bool Deliver(const wire::Due& due);
  bool ReadRows();
  void Act();
  void Save(const wire::Save& save);

  Post post_;
  std::vector<LearnerKind> kinds_;
  Subscription& subscription_;
  std::unique_ptr<LocalSeat> seat_;
  std::vector<Lane> lanes_;
  std::vector<Word> rows_;
  Answer answer_;
  std::string saved_;
  wire::Request request_;
  wire::Reply reply_;
  std::string reply_bytes_;
};

}  // namespace dooq

#pragma once

#include "core/pace.h"
#include "core/seat.h"
#include "env_server/switchboard.h"

namespace dooq {

// A post that another process plays. Changes of lanes ride along with the next request, and nothing
// in a reply reaches the cycle unchecked.
class RemoteSeat final : public Seat {
 public:
  RemoteSeat(Switchboard& switchboard, int post, std::string name, const Pace& pace, bool saves);

  void Begin(int lane, TrialStart start) override;
  void Deliver(int lane, int index, const Broadcast& entry) override;
  void Ask(std::span<const Word> rows, Answer& answer) override;
  void Await() override;
  std::optional<std::string> Save(int lane) override;
  void End(int lane) override;

 private:
  void Send();
  const wire::Reply& AwaitReply();
  [[nodiscard]] int CheckLane(std::uint32_t lane) const;
  [[noreturn]] void Refuse(std::string_view cause) const;

  Switchboard& switchboard_;
  int post_;
  std::string name_;
  Pace pace_;
  bool saves_;
  bool takes_columns_ = false;
  wire::Request next_;
  Answer* answer_ = nullptr;
};

}  // namespace dooq

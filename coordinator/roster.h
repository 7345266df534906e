#pragma once

#include <optional>
#include <string>
#include <vector>

#include "core/experiment.h"
#include "dooq/agent.pb.h"
#include "net/socket.h"

namespace dooq {

// A place in a run, for an agent or the server, and the process that holds it.
struct Member {
  std::string name;   // Of the post, or "env-server".
  std::string title;  // "agent 'river'", or "the env server".
  bool external = false;
  bool launched = false;  // The run starts this process itself.

  std::string routing_id;  // Empty until a process joins.
  std::string key;         // Binds the place for the rest of the run.
  std::string host;
  bool cannot_save = false;
  std::optional<Clock::time_point> missed = Clock::now();  // Since when it is awaited.
};

// Who may join a run, and who has.
class Roster {
 public:
  // `host_key` is empty where there are no keys.
  Roster(const Experiment& experiment, std::string run, std::string host_key);

  // Finds the place for a process. Throws InputError with the cause of a refusal.
  Member& Choose(const wire::Hello& hello, const std::string& routing_id, std::string_view key);

  // The place that the sender of a message holds, or null.
  Member* Find(std::string_view routing_id, std::string_view key);

  [[nodiscard]] std::vector<Member>& members() { return members_; }
  [[nodiscard]] Member& server() { return members_.back(); }
  [[nodiscard]] bool complete() const;
  // "agent 'a', agent 'b' (3 of 5 agents have joined)".
  [[nodiscard]] std::string DescribeAwaited() const;

 private:
  void CheckOrigin(const wire::Hello& hello) const;
  Member& ChooseSeat(const wire::Hello& hello, std::string_view key);
  [[nodiscard]] std::string Objection(const Member& member, const wire::Hello& hello,
                                      std::string_view key) const;

  std::string run_;
  std::string host_key_;
  std::vector<Member> members_;  // By post, then the server.
};

}  // namespace dooq

#pragma once

#include <memory>
#include <vector>

#include "coordinator/roster.h"
#include "net/child.h"
#include "net/contact.h"

namespace dooq {

// Starts a run's processes on this machine, and replaces those that die.
class Launcher {
 public:
  // Starts the server, and each agent but the external ones that have no command.
  void Start(const Experiment& experiment, const Contact& contact, Roster& roster);

  // Replaces the processes that have ended. Throws if one cannot start, or keeps dying.
  void Mend();
  // The run has stored something, so earlier deaths no longer count.
  void Forgive();

  [[nodiscard]] bool AllEnded() const;

 private:
  struct Entry {
    Member* member;
    Launch launch;
    std::unique_ptr<Child> child;
    int deaths = 0;
  };

  static void Spawn(Entry& entry);

  std::vector<Entry> entries_;
};

}  // namespace dooq

#include "coordinator/launcher.h"

#include "core/error.h"
#include "core/log.h"

namespace dooq {
namespace {

// In a row, with no checkpoint or result in between.
constexpr int kDeaths = 5;

}  // namespace

void Launcher::Start(const Experiment& experiment, const Contact& contact, Roster& roster) {
  const std::string keys =
      contact.keys.empty() ? "" : std::filesystem::absolute(contact.keys.folder()).string();
  const auto add = [&](Member& member, Names command, const std::string& directory) {
    member.launched = true;
    Launch launch{std::move(command),
                  directory,
                  {{"DOOQ_COORDINATOR", contact.coordinator.Format()},
                   {"DOOQ_KEYS", keys},
                   {"DOOQ_RUN", contact.run},
                   {"DOOQ_SEAT", &member == &roster.server() ? "" : member.name}}};
    entries_.push_back({&member, std::move(launch), nullptr});
    Spawn(entries_.back());
  };
  add(roster.server(), {OwnProgram(), "env-server"}, "");
  for (std::size_t index = 0; index < experiment.posts.size(); ++index) {
    const Post& post = experiment.posts[index];
    Member& member = roster.members()[index];
    if (!post.external) {
      add(member, {OwnProgram(), "agent", "--seat=" + post.name}, "");
    } else if (!post.command.empty()) {
      add(member, post.command, post.directory);
    } else {
      log::Info("seat '{}' waits for a custom agent; start one with DOOQ_COORDINATOR={}", post.name,
                contact.coordinator.Format());
    }
  }
}

void Launcher::Spawn(Entry& entry) {
  try {
    entry.child.reset();
    entry.child = std::make_unique<Child>(entry.launch);
  } catch (const InputError& error) {
    throw InputError(fmt::format("{}: {}", entry.member->title, error.what()));
  }
}

void Launcher::Mend() {
  for (Entry& entry : entries_) {
    const std::optional<Exit> exit = entry.child->Poll();
    if (!exit) continue;
    const Member& member = *entry.member;
    const std::string event = fmt::format("{} {}", member.title, exit->Describe());
    if (member.routing_id.empty() && !exit->signalled) {
      throw std::runtime_error(event + " before it joined the run");
    }
    if (++entry.deaths == kDeaths) {
      throw std::runtime_error(fmt::format("{}, and has now ended {} times", event, kDeaths));
    }
    log::Warn("{}; starting another", event);
    Spawn(entry);
  }
}

void Launcher::Forgive() {
  for (Entry& entry : entries_) entry.deaths = 0;
}

bool Launcher::AllEnded() const {
  return std::ranges::all_of(entries_, [](const Entry& e) { return !e.child || e.child->Poll(); });
}

}  // namespace dooq

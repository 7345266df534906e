#include "agent/options.h"

#include <fmt/core.h>

#include <algorithm>
#include <array>
#include <ranges>

#include "agent/discovery.h"
#include "core/limits.h"

namespace dooq {
namespace {

constexpr int kNoRow = StateIndex::kUnknown;

// The policy if it is among the best, and else any of those.
Action Greedy(const QTable& table, int row, ActionSet among, Random& random) {
  if (row == kNoRow) return among.Pick(random);
  const ActionSet best = FindBest(table.values(row), among).choices;
  return best.Contains(table.policy(row)) ? table.policy(row) : best.Pick(random);
}

// The way to make one shift. It keeps its column in the main table even while it is discarded.
struct Option {
  Shift shift;
  QTable table;
  bool active = false;
  int successes = 0;
  int row = kNoRow;  // Of the present state, if the shift starts there.

  void Persist(Archive& archive) { archive(table, active, successes, row); }
};

// The option in control.
struct Run {
  Action choice = kNoAction;
  int row = 0;  // In the main table, of the state where it started.
  ActionSet choices;
  std::vector<float> rewards;
  int moves = 0;

  void Persist(Archive& archive) { archive(choice, row, choices, rewards, moves); }
};

class OptionLearner final : public Learner {
 public:
  OptionLearner(const SeatBrief& brief, const OptionRule& rule)
      : brief_(brief),
        rule_(rule),
        actions_(static_cast<int>(brief.actions.size())),
        discovery_(brief),
        table_(NewTable()),
        state_(brief.layout.words),
        key_(brief.layout.words) {
    Activate();
    for (const OptionGuide& guide : brief.guides) Follow(guide);
  }

  Action Act(const Observation& seen, double epsilon, Random& random) override {
    if (seen.starts() || seen.evaluating() || rekeyed_) Locate(seen);
    if (seen.starts() || Stops(seen)) run_.choice = kNoAction;
    std::ranges::copy(seen.state(), state_.begin());
    if (run_.choice == kNoAction) {
      const Action choice =
          random.Chance(epsilon) ? choices_.Pick(random) : Greedy(table_, row_, choices_, random);
      if (choice < actions_) return action_ = choice;
      run_ = {.choice = choice, .row = row_, .choices = choices_};
    }
    ++run_.moves;
    const Option& option = options_[run_.choice - actions_];
    return action_ = Greedy(option.table, option.row, seen.legal(), random);
  }

  void Learn(const Observation& result) override {
    const int row = row_;
    const ActionSet choices = choices_;
    ApplyMask(result.state(), key_mask_, key_);
    // All lookups come before any update, so that their waits for memory overlap.
    row_ = table_.Meet(result.state(), result.legal());
    std::array<int, limits::kActions> rows;
    for (std::size_t i = 0; i < options_.size(); ++i) {
      Option& option = options_[i];
      const bool starts = option.active && option.shift.StartsIn(brief_.layout, key_);
      rows[i] =
          std::exchange(option.row, starts ? option.table.Meet(key_, result.legal()) : kNoRow);
    }
    const ActionSet legal(choices.bits() & Moves().bits());
    for (std::size_t i = 0; i < options_.size(); ++i) {
      if (rows[i] != kNoRow) Train(options_[i], rows[i], result, legal);
    }
    choices_ = ListChoices(result.legal());

    const auto gamma = static_cast<float>(brief_.agent.gamma);
    const auto reward = static_cast<float>(result.reward());
    const float future = result.terminated() ? 0 : FindBest(table_.values(row_), choices_).value;
    if (run_.choice != kNoAction) run_.rewards.push_back(reward);
    if (run_.choice != kNoAction && Stops(result)) {
      // Discounting move by move rounds as the moves' own updates do, so equal ways tie exactly.
      float target = future;
      for (const float earned : std::views::reverse(run_.rewards)) target = earned + gamma * target;
      Update(table_, run_.row, std::exchange(run_.choice, kNoAction), target, run_.choices);
    }
    Update(table_, row, action_, reward + gamma * future, choices);
    if (discovery_.Observe(state_, result, outbox())) Activate();
  }

  void Hear(const Trajectory& trajectory) override {
    if (discovery_.Hear(trajectory)) Activate();
  }

  [[nodiscard]] TableSize Size() const override {
    TableSize size = table_.Size();
    for (const Option& option : options_) size.bytes += option.table.Size().bytes;
    return size;
  }

  void ListTable(const std::function<void(const TableRow&)>& visit) const override {
    Names choices = brief_.actions;
    for (const Option& option : options_) choices.push_back(NameOf(option));
    table_.List(choices, visit);
  }

  [[nodiscard]] std::string RunningOption() const override {
    return run_.choice == kNoAction ? "" : NameOf(options_[run_.choice - actions_]);
  }

  void Persist(Archive& archive) override {
    std::vector<Shift> shifts;
    shifts.reserve(options_.size());
    for (const Option& option : options_) shifts.push_back(option.shift);
    archive(shifts);
    if (archive.loading()) {
      table_ = NewTable();
      options_.clear();
      for (const Shift shift : shifts) AddOption(shift);
    }
    for (Option& option : options_) archive(option);
    archive(discovery_, table_, key_mask_, rekeyed_, state_, row_, choices_, action_, run_);
  }

 private:
  [[nodiscard]] ActionSet Moves() const { return ActionSet::FirstN(actions_); }

  [[nodiscard]] QTable NewTable() const {
    return {brief_.layout.words, rule_.counts_updates ? 2 * actions_ : actions_};
  }

  [[nodiscard]] std::string NameOf(const Option& option) const {
    const Property& property = brief_.layout.properties[option.shift.property];
    if (property.max() > 1) return fmt::format("{}={}", property.name, option.shift.to);
    return property.name + (option.shift.to == 1 ? "=yes" : "=no");
  }

  void Update(QTable& table, int row, Action choice, float target, ActionSet among) const {
    rule_.update(brief_.agent, table, row, choice, target, among);
  }

  void AddOption(Shift shift) {
    const int choices = actions_ + static_cast<int>(options_.size());
    if (choices == limits::kActions) return;
    options_.push_back({shift, NewTable()});
    if (rule_.counts_updates) table_.InsertColumn(2 * choices);
    table_.InsertColumn(choices);
  }

  // Brings the options in line with the active trajectories. Only a discarded one loses its table.
  void Activate() {
    const std::vector<Shift>& active = discovery_.active();
    for (const Shift shift : active) {
      if (std::ranges::count(options_, shift, &Option::shift) == 0) AddOption(shift);
    }
    for (Option& option : options_) {
      const bool stays = std::ranges::binary_search(active, option.shift);
      if (option.active && !stays) option = {option.shift, NewTable()};
      option.active = stays;
    }
    key_mask_ = OptionKeyMask(brief_.layout, active);
    rekeyed_ = true;
  }

  // Fills an option's table with the values that training would end in.
  void Follow(const OptionGuide& guide) {
    const Shift shift = ListShifts(brief_.layout, {guide.change}).at(0);
    const auto option = std::ranges::find(options_, shift, &Option::shift);
    if (option == options_.end()) return;
    option->successes = brief_.agent.stable_after;
    std::vector<float> worth = {rule_.failure, rule_.success};  // By the number of moves.
    const std::size_t words = key_.size();
    for (std::size_t i = 0; i * words < guide.states.size(); ++i) {
      const int row = option->table.Meet({&guide.states[i * words], words}, Moves());
      const std::span<float> values = option->table.values(row);
      for (const Action action : Moves()) {
        const std::size_t moves = guide.moves.at(i * actions_ + action);
        while (worth.size() <= moves) worth.push_back(rule_.step + rule_.gamma * worth.back());
        values[action] = worth[moves];
      }
    }
  }

  // Finds the present state in every table. Only training adds rows.
  void Locate(const Observation& seen) {
    ApplyMask(seen.state(), key_mask_, key_);
    const auto find = [&](QTable& table, AbstractState state) {
      return seen.evaluating() ? table.Find(state) : table.Meet(state, seen.legal());
    };
    for (Option& option : options_) {
      const bool starts = option.active && option.shift.StartsIn(brief_.layout, key_);
      option.row = starts ? find(option.table, key_) : kNoRow;
    }
    row_ = find(table_, seen.state());
    choices_ = ListChoices(seen.legal());
    rekeyed_ = false;
  }

  // Every move trains the option, whoever chose it. `row` and `legal` are of the state before.
  void Train(Option& option, int row, const Observation& result, ActionSet legal) {
    const bool starts = option.row != kNoRow;
    float target = rule_.failure;
    if (starts && !result.terminated()) {
      const float future = FindBest(option.table.values(option.row), result.legal()).value;
      target = rule_.step + rule_.gamma * future;
    } else if (!starts && option.shift.MadeIn(brief_.layout, key_)) {
      target = rule_.success;
      option.successes = std::min(option.successes + 1, brief_.agent.stable_after);
    }
    Update(option.table, row, action_, target, legal);
  }

  // The legal actions, and the options that are stable and know a way from here.
  [[nodiscard]] ActionSet ListChoices(ActionSet legal) const {
    ActionSet choices = legal;
    Action choice = actions_;
    for (const Option& option : options_) {
      choices = choices.With(
          choice++, option.row != kNoRow && option.successes >= brief_.agent.stable_after &&
                        FindBest(option.table.values(option.row), legal).value > 0);
    }
    return choices;
  }

  // Whether the running option ends here. A move that changes nothing is a bump.
  [[nodiscard]] bool Stops(const Observation& seen) const {
    return !choices_.Contains(run_.choice) || seen.ended() ||
           run_.moves >= brief_.agent.option_steps || std::ranges::equal(seen.state(), state_);
  }

  const SeatBrief& brief_;
  OptionRule rule_;
  int actions_;
  Discovery discovery_;
  QTable table_;  // Its choices are the actions, then the options.
  std::vector<Option> options_;
  std::vector<Word> key_mask_;
  bool rekeyed_ = false;  // The options' rows were found under another mask.

  // Where the last action was taken.
  std::vector<Word> state_;
  int row_ = 0;
  ActionSet choices_;
  Action action_ = kNoAction;
  Run run_;

  std::vector<Word> key_;  // Scratch.
};

}  // namespace

std::unique_ptr<Learner> MakeOptionLearner(const SeatBrief& brief, const OptionRule& rule) {
  return std::make_unique<OptionLearner>(brief, rule);
}

}  // namespace dooq

#include "env_server/python/domain.h"

#include <fmt/core.h>

#include <filesystem>
#include <numeric>

#include "core/error.h"
#include "core/limits.h"
#include "env_server/python/interpreter.h"

namespace dooq {
namespace {

// The keys of the [[world]] table. docs/ecosystem.md describes them.
struct EnvKeys {
  std::string python;
  wire::Recipe recipe;
  int patience = 0;
  bool team_reward = false;
  bool negative_rewards = false;
};

// One environment in this thread's Python process.
class Guest {
 public:
  explicit Guest(const EnvKeys& keys)
      : keys_(keys), interpreter_(Interpreter::Of(keys.python)), number_(interpreter_->Reserve()) {
    *call_.mutable_open() = keys.recipe;
    Call();
  }
  Guest(const Guest&) = delete;
  Guest& operator=(const Guest&) = delete;
  ~Guest() { interpreter_->Close(number_); }

  void Reset(std::uint32_t seed) {
    call_.set_seed(seed);
    Call();
  }

  void Step(std::span<const Action> joint) {
    call_.mutable_actions()->Assign(joint.begin(), joint.end());
    Call();
  }

  [[nodiscard]] const wire::EnvAnswer& answer() const { return answer_; }

  [[noreturn]] void Fail(std::string_view cause) const {
    throw ProtocolError(fmt::format("the environment '{}' failed: {}", keys_.recipe.env(), cause));
  }

 private:
  void Call() {
    call_.set_env(number_);
    try {
      interpreter_->Call(call_, answer_, keys_.patience);
    } catch (const ProtocolError& error) {
      Fail(error.what());
    }
    call_.Clear();
  }

  const EnvKeys& keys_;
  std::shared_ptr<Interpreter> interpreter_;
  std::uint32_t number_;
  wire::EnvCall call_;
  wire::EnvAnswer answer_;
};

class PythonWorld final : public World {
 public:
  PythonWorld(const EnvKeys& keys, const Model& model)
      : keys_(keys),
        seats_(static_cast<int>(model.seats.size())),
        components_(model.CountObjects() - seats_),
        guest_(keys) {}

  void Reset(Random& random) override {
    seed_ = random.Bits();
    history_.clear();
    guest_.Reset(seed_);
    CheckShape();
  }

  Outcome Step(std::span<const Action> joint, Random& /*random*/,
               std::span<double> rewards) override {
    history_.insert(history_.end(), joint.begin(), joint.end());
    guest_.Step(joint);
    const wire::EnvAnswer& answer = guest_.answer();
    const double sum = std::accumulate(answer.rewards().begin(), answer.rewards().end(), 0.0);
    for (int seat = 0; seat < seats_; ++seat) {
      rewards[seat] = keys_.team_reward ? sum : answer.rewards(seat);
      if (rewards[seat] >= 0 || keys_.negative_rewards) continue;
      guest_.Fail(
          fmt::format("it paid {}, and negative_rewards is false, as the learners of the DOO-Q "
                      "family need; choose the learner q",
                      rewards[seat]));
    }
    if (answer.terminated()) return sum > 0 ? Outcome::kSuccess : Outcome::kFailure;
    return answer.truncated() ? Outcome::kTruncated : Outcome::kRunning;
  }

  Sight Look(int seat, std::span<Code> objects) const override {
    const wire::EnvAnswer& answer = guest_.answer();
    std::fill_n(objects.begin(), seats_, 0);
    std::copy_n(answer.codes().begin() + std::ptrdiff_t{seat} * components_, components_,
                objects.begin() + seats_);
    return {.legal = ActionSet(answer.legal(seat))};
  }

  // An environment need not be able to save itself: its episode is played again.
  void Persist(Archive& archive) override {
    std::vector<Code> codes(guest_.answer().codes().begin(), guest_.answer().codes().end());
    archive(seed_, history_, codes);
    if (!archive.loading()) return;
    guest_.Reset(seed_);
    CheckShape();
    for (std::size_t i = 0; i < history_.size(); i += seats_) {
      guest_.Step(std::span(history_).subspan(i, seats_));
    }
    if (std::ranges::equal(codes, guest_.answer().codes())) return;
    guest_.Fail(
        "a saved episode does not repeat. An episode must depend only on the seed of reset and on "
        "the actions; if earlier episodes matter, start a new run with remake = true");
  }

 private:
  void CheckShape() const {
    const wire::EnvAnswer& answer = guest_.answer();
    if (answer.legal_size() != seats_ || answer.codes_size() != seats_ * components_) {
      guest_.Fail("its spaces differ from one copy to the next");
    }
  }

  const EnvKeys& keys_;
  int seats_;
  int components_;
  Guest guest_;
  std::uint32_t seed_ = 0;
  std::vector<Action> history_;  // The joint actions of this episode.
};

// Each number of an observation is a class of one object, so that `agent.hide` can name it.
Model MakeModel(const wire::Schema& schema) {
  Model model;
  model.classes.push_back({.name = "Agent", .objects = schema.seats_size()});
  for (const wire::Schema::Component& part : schema.components()) {
    const bool flag = part.min() == 0 && part.max() == 1;
    model.classes.push_back({part.name(), {{"value", part.min(), part.max(), flag}}, 1});
  }
  for (int seat = 0; seat < schema.seats_size(); ++seat) {
    const auto& actions = schema.seats(seat).actions();
    model.seats.push_back({0, seat, {actions.begin(), actions.end()}});
  }
  return model;
}

class PythonBlueprint final : public Blueprint {
 public:
  explicit PythonBlueprint(EnvKeys keys) : keys_(std::move(keys)) {
    Guest sample(keys_);
    const wire::Schema& schema = sample.answer().schema();
    if (schema.seats().empty() || schema.seats_size() > limits::kSeatsPerWorld) {
      sample.Fail(fmt::format("it must have 1 to {} agents", limits::kSeatsPerWorld));
    }
    model = MakeModel(schema);
    facts.negative_rewards = keys_.negative_rewards;
    if (schema.max_steps() > 0) {
      defaults.max_steps =
          static_cast<int>(std::min<std::uint32_t>(schema.max_steps(), limits::kSteps));
    }
    sample.Reset(0);  // An observation that breaks its space shows before a run starts.
  }

  [[nodiscard]] std::unique_ptr<World> Make(Random& /*random*/) const override {
    return std::make_unique<PythonWorld>(keys_, model);
  }

 private:
  EnvKeys keys_;
};

// A file is named from the experiment's folder, and recorded so that any process finds it.
std::string ReadEnv(Settings& settings) {
  std::string env = settings.Text("env");
  const std::size_t colon = env.rfind(':');
  const std::string file = env.substr(0, colon);
  if (!file.ends_with(".py")) return env;
  if (colon == std::string::npos) settings.Refuse("env", "write FILE.py:FUNCTION");
  if (std::filesystem::path(file).is_absolute()) return env;
  env.replace(0, colon,
              std::filesystem::weakly_canonical(
                  std::filesystem::absolute(settings.Open("env", file).name)));
  settings.Record("env", Literal(env));
  return env;
}

std::unique_ptr<Blueprint> Read(Settings& settings, const WorldContext& context) {
  EnvKeys keys{.python = settings.Text("python", "python3")};
  keys.recipe.set_env(ReadEnv(settings));
  keys.recipe.set_arguments(settings.FreeTable("arguments"));
  keys.recipe.set_remake(settings.Flag("remake", false));
  keys.patience = settings.Integer("patience", 600, 1, 1'000'000);
  keys.team_reward = settings.Flag("team_reward", false);
  // An environment does not say whether it can pay less than zero. For the learners that cannot
  // take that, each reward is checked instead.
  keys.negative_rewards = settings.Flag("negative_rewards", context.takes_negative_rewards);
  std::unique_ptr<Blueprint> blueprint;
  try {
    blueprint = std::make_unique<PythonBlueprint>(std::move(keys));
  } catch (const std::runtime_error& error) {
    settings.Refuse("env", error.what());
  }
  blueprint->facts.deterministic = settings.Flag("deterministic", false);
  blueprint->facts.fixed_start = settings.Flag("fixed_start", false);
  return blueprint;
}

}  // namespace

Domain PythonDomain() {
  return {"python", "A Gymnasium or PettingZoo environment with discrete spaces", Read};
}

}  // namespace dooq

#include "core/world_reader.h"

#include <fmt/core.h>

#include <algorithm>

#include "core/error.h"
#include "core/guides.h"
#include "core/limits.h"

namespace dooq {
namespace {

template <typename Entry>
const Entry& Choose(Settings& settings, std::string_view key,
                    const std::optional<std::string>& fallback, const std::vector<Entry>& entries) {
  Names names;
  for (const Entry& entry : entries) names.push_back(entry.name);
  return *std::ranges::find(entries, settings.Choice(key, fallback, names), &Entry::name);
}

// In the order of a row: κ's for a learner of joint actions, that of the seats for a controller.
std::vector<Names> TeammateActions(const Model& model, const SeatPlan& seat) {
  if (seat.needs == Needs::kNothing) return {};
  std::vector<int> teammates(model.seats.size() - 1);
  seat.kappa.ListTeammates(std::vector<Code>(model.CountObjects()), teammates);
  if (seat.needs == Needs::kWholeTeam) std::ranges::sort(teammates);
  std::vector<Names> actions;
  actions.reserve(teammates.size());
  for (const int teammate : teammates) actions.push_back(model.seats[teammate].actions);
  return actions;
}

}  // namespace

WorldReader::WorldReader(const WorldTables& tables, const Catalog& catalog,
                         std::filesystem::path folder, std::string name)
    : tables_(tables),
      settings_(tables.world.Under(tables.variant_all).Under(tables.variant_named)),
      catalog_(catalog),
      folder_(std::move(folder)) {
  plan_.name = std::move(name);
  const Domain& domain = Choose(settings_, "domain", {}, catalog.domains);
  plan_.domain = domain.name;
  Settings agent = AgentTables({});
  const LearnerKind learner = ReadLearner(agent);
  plan_.blueprint = domain.read(settings_, {learner.name, learner.takes_negative_rewards});

  const WorldDefaults& given = defaults();
  plan_.max_steps = settings_.Integer("max_steps", given.max_steps, 1, limits::kSteps);
  plan_.evaluation_max_steps =
      settings_.Integer("evaluation_max_steps",
                        given.evaluation_max_steps.value_or(plan_.max_steps), 1, limits::kSteps);
  plan_.evaluation_episodes =
      settings_.Integer("evaluation_episodes", given.evaluation_episodes, 1, limits::kEpisodes);
  plan_.evaluate_first = settings_.Flag("evaluate_first", given.evaluate_first);
  plan_.first_cycle = settings_.Integer64("first_cycle", 1, 1, std::int64_t{1} << 50);
  if (const auto optimal = plan_.blueprint->facts.optimal_steps; optimal > plan_.max_steps) {
    settings_.Refuse("max_steps", fmt::format("in world '{}' the exit cannot be reached within "
                                              "max_steps = {}: the shortest way takes {} steps",
                                              plan_.name, plan_.max_steps, optimal.value_or(0)));
  }
}

Settings WorldReader::AgentTables(std::optional<int> seat) {
  Settings layers = tables_.agent;
  const auto add = [&](Settings& world) {
    layers = layers.Under(world.Table("agent"));
    Settings seats = world.Table("seat");
    if (seat) layers = layers.Under(seats.Table(std::to_string(*seat)));
  };
  add(tables_.world);
  layers = layers.Under(tables_.variant_agent);
  add(tables_.variant_all);
  add(tables_.variant_named);
  return layers;
}

LearnerKind WorldReader::ReadLearner(Settings& settings) const {
  std::vector<LearnerKind> learners = catalog_.learners;
  learners.push_back({.name = std::string(kExternal), .takes_trajectories = true});
  return Choose(settings, "learner", "dooq", learners);
}

AgentSettings WorldReader::ReadAgent(Settings& settings, const LearnerKind& learner) const {
  const Model& model = plan_.blueprint->model;
  AgentSettings agent = defaults().agent;
  agent.learner = learner.name;
  if (learner.needs != Needs::kNothing) agent.alpha = defaults().joint_alpha;
  if (agent.abstract.empty()) {
    for (const Class& type : model.classes) {
      if (type.objects > 0) agent.abstract.push_back(type.name);
    }
  }
  // A controller that picks one seat to move must be able to tell the seats apart.
  if (learner.needs == Needs::kWholeTeam && plan_.blueprint->facts.wait_action != kNoAction) {
    for (const Role& role : model.seats) {
      std::erase(agent.abstract, model.classes[role.class_index].name);
    }
  }
  agent = ReadAgentSettings(settings, agent, model.ClassNames());
  if (learner.keeps_ids) {
    agent.abstract.clear();
    settings.Record("abstract", "[]");
  }
  if (learner.name != kExternal) agent.command.clear();
  if (agent.command.empty()) {
    agent.directory.clear();
    settings.Forget("command");
    settings.Forget("directory");
  } else {
    agent.directory = std::filesystem::weakly_canonical(folder_ / agent.directory).string();
    settings.Record("directory", Literal(agent.directory));
  }
  return agent;
}

void WorldReader::ResolveGiven(Settings& settings, SeatBrief& brief) const {
  AgentSettings& agent = brief.agent;
  if (agent.trajectories == TrajectoryMode::kOff) return;
  if (!agent.discovers() && !settings.Has("given") && !settings.Has("given_from")) {
    const WorldFacts& facts = plan_.blueprint->facts;
    agent.given = agent.trajectories == TrajectoryMode::kWrong ? facts.unneeded : facts.needed;
  }
  settings.Record("given", Literal(agent.given));
  if (agent.trajectories != TrajectoryMode::kOptions) return;
  try {
    brief.guides = WorkOutGuides(*plan_.blueprint, plan_.seats[brief.seat].kappa, agent.given);
  } catch (const InputError& error) {
    settings.Refuse("trajectories",
                    fmt::format("options cannot be given for the trajectories of world '{}': {}; "
                                "choose trajectories = \"given\"",
                                plan_.name, error.what()));
  }
}

void WorldReader::MergeSeats(SeatBrief& brief) const {
  for (int seat = 1; seat < brief.seats; ++seat) {
    brief.layout.Append(plan_.seats[seat].kappa.layout(), fmt::format("seat{}.", seat));
  }
}

void WorldReader::Check(const Settings& settings, const LearnerKind& learner,
                        const SeatBrief& brief) const {
  const auto refuse = [&](std::string_view key, const std::string& cause) {
    settings.Refuse(key, fmt::format("{} cannot play world '{}' in variant '{}': {}", learner.name,
                                     plan_.name, brief.variant, cause));
  };
  if (plan_.blueprint->facts.negative_rewards && !learner.takes_negative_rewards) {
    refuse("learner",
           "the world can pay less than zero, and Eq. 2 is sound only for rewards of zero or more; "
           "choose the learner q, or in a maze reward = \"goal\"");
  }
  if (brief.agent.trajectories != TrajectoryMode::kOff && !learner.takes_trajectories) {
    refuse("trajectories", "it makes no use of trajectories; set trajectories = \"off\"");
  }
  if ((learner.needs == Needs::kWholeTeam) != plan_.merged()) {
    refuse("learner", "a central controller holds all seats of a world, so all must name it");
  }
  if (learner.objection != nullptr) {
    if (const std::string cause = learner.objection(brief); !cause.empty()) {
      refuse("learner", cause);
    }
  }
}

WorldPlan WorldReader::Finish(const std::string& variant, int index, int episodes,
                              WorldRecord& record) {
  const Blueprint& blueprint = *plan_.blueprint;
  const int seats = static_cast<int>(blueprint.model.seats.size());
  struct Draft {
    Settings settings;
    LearnerKind learner;
    AgentSettings agent;
  };
  std::vector<Draft> drafts;
  for (int seat = 0; seat < seats; ++seat) {
    Settings settings = AgentTables(seat);
    LearnerKind learner = ReadLearner(settings);
    AgentSettings agent = ReadAgent(settings, learner);
    plan_.seats.push_back(
        {Abstraction(blueprint.model, seat, agent.abstract, agent.hide), nullptr, learner.needs});
    drafts.push_back({settings, std::move(learner), std::move(agent)});
  }
  for (int seat = 0; seat < seats; ++seat) {
    auto& [settings, learner, agent] = drafts[seat];
    SeatBrief brief{.variant = variant,
                    .world = plan_.name,
                    .domain = plan_.domain,
                    .world_index = index,
                    .seat = seat,
                    .seats = seats,
                    .layout = plan_.seats[seat].kappa.layout(),
                    .actions = blueprint.model.seats[seat].actions,
                    .deterministic = blueprint.facts.deterministic,
                    .fixed_start = blueprint.facts.fixed_start,
                    .negative_rewards = blueprint.facts.negative_rewards,
                    .episodes = episodes,
                    .max_steps = plan_.max_steps,
                    .agent = std::move(agent)};
    brief.teammate_actions = TeammateActions(blueprint.model, plan_.seats[seat]);
    if (learner.needs == Needs::kWholeTeam) brief.wait_action = blueprint.facts.wait_action;
    if (plan_.merged() && seat == 0) MergeSeats(brief);
    Check(settings, learner, brief);
    ResolveGiven(settings, brief);
    brief.agent_text = FormatLiterals(settings.record());
    record.seats.push_back(settings.record());
    if (!plan_.merged() || seat == 0) {
      plan_.seats[seat].brief = std::make_shared<SeatBrief>(std::move(brief));
    }
  }
  record.world = settings_.record();
  return std::move(plan_);
}

}  // namespace dooq

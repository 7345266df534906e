#include "coordinator/report/page.h"

#include <fmt/core.h>

#include <cmath>
#include <nlohmann/json.hpp>

#include "coordinator/report/summary.h"

namespace dooq {

// cmake/page.cmake makes it from page/.
extern const char* const kPageTemplate;

NLOHMANN_DEFINE_TYPE_NON_INTRUSIVE(Published::Figure, variant, measure, episode, value)
NLOHMANN_DEFINE_TYPE_NON_INTRUSIVE(Published::Chart, label, curve, variants)
NLOHMANN_DEFINE_TYPE_NON_INTRUSIVE(Published, credit, note, figures, charts)

namespace {

using Json = nlohmann::json;

constexpr std::size_t kMilestonePoints = 100;

// Five digits, written as short as they can be. NaN becomes null.
Json Short(double number) {
  const double rounded = std::strtod(fmt::format("{:.5g}", number).c_str(), nullptr);
  const bool whole = rounded == std::floor(rounded) && std::abs(rounded) < 1e15;
  return whole ? Json(static_cast<std::int64_t>(rounded)) : Json(rounded);
}

Json Curves(const std::vector<Point>& points, bool entries) {
  Json json = {{"episode", Json::array()}};
  for (const Point& point : points) json["episode"].push_back(point.episode);
  const auto add = [&](const char* key, Sample Point::*member) {
    Json means = Json::array();
    Json margins = Json::array();
    for (const Point& point : points) {
      means.push_back(Short((point.*member).mean()));
      margins.push_back(Short((point.*member).margin()));
    }
    json[key] = {{"mean", std::move(means)}, {"margin", std::move(margins)}};
  };
  add("steps", &Point::steps);
  add("return", &Point::total);
  add("discounted_return", &Point::discounted);
  if (entries) add("q_entries", &Point::entries);
  return json;
}

// Pairs of a value and the number of trials that reached the milestone by then.
Json Arrivals(const std::vector<Score>& scores) {
  std::vector<double> values;
  for (const Score& score : scores) {
    if (score.reached) values.push_back(score.value);
  }
  std::ranges::sort(values);
  Json json = Json::array();
  for (std::size_t i = 0; i < values.size(); ++i) {
    if ((values.size() - 1 - i) % (1 + values.size() / kMilestonePoints) != 0) continue;
    json.push_back({Short(values[i]), i + 1});
  }
  return json;
}

Json Describe(const Entrant& entrant, Criterion criterion) {
  const Sample sample = entrant.Summarise(criterion);
  Json json = {{"variant", entrant.variant},
               {"trials", sample.size()},
               {"reached", entrant.CountReached(criterion)},
               {"mean", Short(sample.mean())},
               {"margin", Short(sample.margin())},
               {"text", FormatScores(entrant, criterion)}};
  if (!kCriteria[criterion].goal.empty()) json["arrivals"] = Arrivals(entrant.scores[criterion]);
  return json;
}

Json Describe(const Contest& contest, Criterion criterion) {
  const CriterionWords& words = kCriteria[criterion];
  Json json = {{"key", words.key},
               {"label", words.label},
               {"lower", words.lower_is_better},
               {"milestone", !words.goal.empty()},
               {"pairs", Json::array()}};
  for (const Entrant* entrant : Rank(contest, criterion)) {
    json["ranking"].push_back(Describe(*entrant, criterion));
  }
  for (const auto& [first, second] : ListPairs(contest, criterion)) {
    const Comparison pair = Compare(*first, *second, criterion);
    json["pairs"].push_back({first->variant, second->variant, FormatSample(pair.difference),
                             pair.wins, pair.losses, pair.difference.size(), FormatP(pair.p),
                             pair.p < kSignificant});
  }
  return json;
}

Json Describe(const Contest& contest) {
  const Verdict verdict = Judge(contest);
  Json json = {{"name", contest.name},         {"world", contest.world},
               {"headline", verdict.headline}, {"evidence", verdict.evidence},
               {"clear", verdict.clear},       {"measure", kCriteria[contest.criterion].key}};
  for (const Criterion criterion : contest.ListCriteria()) {
    json["measures"].push_back(Describe(contest, criterion));
  }
  for (const Entrant& entrant : contest.entrants) {
    json["entrants"].push_back({{"variant", entrant.variant},
                                {"evaluation", Curves(entrant.evaluation, true)},
                                {"training", Curves(entrant.training, false)}});
  }
  return json;
}

Json Cells(const std::vector<Cell>& cells) {
  Json json = Json::array();
  for (const Cell cell : cells) json.push_back({cell.x, cell.y});
  return json;
}

Json Describe(const Film& film, const WorldPlan& plan) {
  Json json = {{"variant", film.variant},
               {"world", film.world},
               {"title", film.title},
               {"steps", film.episode.steps},
               {"outcome", DescribeOutcome(film.episode.outcome)},
               {"width", film.set.width},
               {"height", film.set.height},
               {"sight", film.set.sight},
               {"blocks", Cells(film.set.blocks)},
               {"northWalls", Cells(film.set.north_walls)},
               {"eastWalls", Cells(film.set.east_walls)},
               {"kinds", film.kinds},
               {"options", film.options},
               {"changes", film.changes}};
  for (const double total : film.returns) json["returns"].push_back(Short(total));
  for (std::size_t seat = 0; seat < plan.seats.size(); ++seat) {
    Json fields = Json::array();
    for (const Field& field : plan.seats[seat].kappa.layout().fields) {
      fields.push_back(Json::array({field.object, field.attribute}));
    }
    json["seats"].push_back(
        {{"actions", plan.blueprint->model.seats[seat].actions}, {"fields", std::move(fields)}});
  }
  return json;
}

Json Talks(const Findings& findings) {
  Json json = Json::array();
  for (const auto& [job, broadcasts] : findings.talks) {
    for (const Broadcast& entry : broadcasts) {
      json.push_back({job.variant, job.trial, entry.cycle, entry.world, entry.seat,
                      FormatTrajectory(entry.trajectory)});
    }
  }
  return json;
}

Json Describe(const Experiment& experiment, const RunInfo& info) {
  Json json = {{"name", experiment.name},
               {"seed", std::to_string(experiment.seed)},
               {"trials", info.shard.CountTrials(experiment.trials)},
               {"episodes", experiment.episodes},
               {"settings", experiment.used.text},
               {"status", info.status},
               {"error", info.error},
               {"version", info.version},
               {"shard", {info.shard.index, info.shard.count}},
               {"jointSteps", info.joint_steps},
               {"seconds", info.wall_seconds}};
  for (const Variant& variant : experiment.variants) json["variants"].push_back(variant.name);
  for (const WorldPlan& world : experiment.variants[0].worlds) {
    json["worlds"].push_back({{"name", world.name}, {"seats", world.seats.size()}});
  }
  return json;
}

std::string Replace(std::string_view text, std::string_view old, std::string_view with) {
  return Join(Split(text, old), with);
}

std::string HtmlText(std::string_view text) {
  return Replace(Replace(text, "&", "&amp;"), "<", "&lt;");
}

}  // namespace

std::string FormatPage(const Experiment& experiment, const RunInfo& info, const Findings& findings,
                       const std::vector<Film>& films, const Published& published) {
  Json data = {{"run", Describe(experiment, info)},
               {"finished", findings.finished},
               {"bin", findings.bin},
               {"talks", Talks(findings)},
               {"published", published},
               {"contests", Json::array()},
               {"films", Json::array()}};
  for (const Contest& contest : findings.contests) data["contests"].push_back(Describe(contest));
  for (const Film& film : films) {
    data["films"].push_back(Describe(film, experiment.variants[film.variant].worlds[film.world]));
  }
  std::string page = kPageTemplate;
  const auto fill = [&](std::string_view slot, const std::string& text) {
    page.replace(page.find(slot), slot.size(), text);
  };
  // From the last slot to the first, so that no user's text is taken for a slot. Without a '<',
  // nothing in the data can end its script element.
  fill("{{data}}",
       Replace(data.dump(-1, ' ', false, Json::error_handler_t::replace), "<", "\\u003c"));
  fill("{{summary}}", HtmlText(FormatSummary(findings)));
  fill("{{title}}", HtmlText(experiment.name));
  return page;
}

}  // namespace dooq

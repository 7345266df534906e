#include "coordinator/report/published.h"

#include <algorithm>
#include <limits>

#include "core/error.h"
#include "core/limits.h"
#include "core/log.h"

namespace dooq {
namespace {

constexpr int kTables = 1000;

bool SameMaps(const Experiment& run, const Experiment& shipped) {
  return std::ranges::all_of(run.used.attachments, [&](const auto& attachment) {
    const auto same = shipped.used.attachments.find(attachment.first);
    return same != shipped.used.attachments.end() && same->second == attachment.second;
  });
}

// The run's index of the variant with this name, or -1 if it has none that is as shipped.
int FindUnchanged(const std::string& name, const Experiment& run, const Experiment& shipped) {
  const auto own = std::ranges::find(run.variants, name, &Variant::name);
  const auto original = std::ranges::find(shipped.variants, name, &Variant::name);
  const bool same = own != run.variants.end() && original != shipped.variants.end() &&
                    std::ranges::equal(own->worlds, original->worlds, {}, &WorldPlan::settings,
                                       &WorldPlan::settings);
  return same ? static_cast<int>(own - run.variants.begin()) : -1;
}

// The shipped file may have been edited in place, so the paper's own settings are checked too.
// `lines` has them as "key = literal".
bool FitsPaper(const WorldPlan& world, const Names& lines) {
  return std::ranges::all_of(world.settings, [&](const auto& setting) {
    return std::ranges::none_of(lines, [&](const std::string& line) {
      return line.starts_with(setting.first + " = ") && !line.ends_with(" = " + setting.second);
    });
  });
}

Published Read(const std::filesystem::path& file, const Experiment& run,
               const Experiment& shipped) {
  Settings top = Settings::Parse({file.string(), ReadFile(file, limits::kFileBytes)});
  const Names paper = Split(top.FreeTable("settings"), "\n");
  Published published{top.Text("credit"), top.Text("note", "")};
  for (Settings& table : top.Tables("figures", kTables)) {
    constexpr double kMost = std::numeric_limits<double>::max();
    const Published::Figure figure{
        FindUnchanged(table.Text("variant"), run, shipped), table.Text("measure"),
        table.Integer("episode", 0, 1, limits::kEpisodes), table.Number("value", 0, -kMost, kMost)};
    const bool measured = figure.episode == 0
                              ? run.episodes == shipped.episodes
                              : figure.episode <= run.episodes && run.evaluate_every > 0;
    if (figure.variant >= 0 && measured &&
        FitsPaper(run.variants[figure.variant].worlds[0], paper)) {
      published.figures.push_back(figure);
    }
  }
  for (Settings& table : top.Tables("charts", kTables)) {
    published.charts.push_back(
        {table.Text("label"), table.Text("curve"), table.Texts("variants", {})});
  }
  top.RefuseUnknownKeys();
  return published.figures.empty() ? Published() : published;
}

}  // namespace

Published FindPublished(const Experiment& run, const std::filesystem::path& shipped_folder,
                        const Catalog& catalog) {
  const std::string name = run.name + ".toml";
  const std::filesystem::path file = shipped_folder / "published" / name;
  if (name.find('/') != std::string::npos || !std::filesystem::exists(file)) return {};
  try {
    const Experiment shipped = ReadExperiment(shipped_folder / name, catalog);
    return SameMaps(run, shipped) ? Read(file, run, shipped) : Published();
  } catch (const InputError& error) {
    log::Warn("the report has no published figures: {}", error.what());
    return {};
  }
}

}  // namespace dooq

// The sections about the whole run, and the order of the page.

function header() {
  const [shard, shards] = run.shard;
  const facts = [count(run.variants.length, "variant"), count(run.worlds.length, "world"),
    `${count(run.trials, "trial")} of ${count(run.episodes, "episode")}`, `seed ${run.seed}`,
    `dooq ${run.version}`, shards > 1 && `shard ${shard}/${shards}`];
  const all = run.trials * run.variants.length;
  return element("header", element("h1", run.name),
    element("p.note", facts.filter(Boolean).join(" · ")),
    data.finished < all &&
      element("p.warning", `This run is unfinished (${run.status}): the page ` +
      `shows ${data.finished} of its ${all} trials. dooq resume goes on with it. ${run.error}`));
}

function overviewSection() {
  const variants = run.variants.map((_, index) => index);
  const labels = unique(data.contests.map((contest) => mainMeasure(contest).label));
  const rows = data.contests.map((contest) => {
    const measure = mainMeasure(contest);
    return [[contest.name, labels.length > 1 && element("small", measure.label)],
      contest.clear ? variantName(measure.ranking[0].variant) : "none",
      ...variants.map((variant) => scoreCell(measure, variant))];
  });
  return rows.length > 1 && section("overview", "All worlds",
    `${labels.length > 1 ? "Means" : `${labels[0]}: means`} with 95% intervals. ` +
    "A clear winner is ahead of every other variant with p < 0.05.",
    table(["World", "Clear winner", ...variants.map(variantName)], rows, 2));
}

function timelineSection() {
  const talks = data.talks.map(([variant, trial, cycle, world, seat, trajectory]) => {
    const { name, seats } = run.worlds[world];
    return { variant, trial, cycle, world, trajectory,
      sender: seats > 1 ? `${name}/${seat}` : name };
  });
  const ofVariant = (variant) => {
    const own = talks.filter((talk) => talk.variant === variant);
    const trials = unique(own.map((talk) => talk.trial)).map((trial) => [trial, `trial ${trial}`]);
    const choices = new Map([[-1, `${count(trials.length, "trial")} together`], ...trials]);
    return switchable("Show", [...choices], (trial) => element("div.card", timelineChart(
      own.filter((talk) => trial < 0 || talk.trial === trial),
      `${run.variants[variant]}, ${choices.get(trial)}`)));
  };
  const variants = unique(talks.map((talk) => talk.variant)).map((i) => [i, run.variants[i]]);
  return talks.length > 0 && section("timeline", "Trajectories",
    "Each mark is one broadcast of an abstract trajectory, named by its change. The other agents " +
    "of the trial know it from the next cycle on. trajectories.csv has every broadcast.",
    switchable("Variant", variants, ofVariant));
}

function settingsSection() {
  return section("settings", "Settings",
    `Seed ${run.seed}, dooq ${run.version}, ${count(run.jointSteps, "joint step")} in ` +
    `${formatNumber(run.seconds)} s. To repeat the run: dooq run experiment.toml, in its folder.`,
    element("details.card", { open: true }, element("summary", "experiment.toml"),
      element("pre", run.settings)));
}

function showReport() {
  const [answer, details] = [element("div"), element("div")];
  const tabs = data.contests.map((contest) =>
    element("button", { onclick: () => choose(contest) }, contest.name));
  function choose(contest) {
    tabs.forEach((tab, i) => { tab.ariaPressed = String(data.contests[i] === contest); });
    refill(answer, answerSection(contest));
    refill(details, [curvesSection, convergenceSection, resultsSection, publishedSection,
      pairsSection, replaySection].map((make) => make(contest)));
  }
  refill(document.querySelector("main"), header(),
    tabs.length > 1 && element("nav.controls", "World", tabs), answer, overviewSection(), details,
    timelineSection(), settingsSection());
  if (tabs.length) choose(data.contests[0]);
}

showReport();

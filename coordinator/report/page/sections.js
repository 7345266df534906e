// The sections about one contest: the variants that face the same task in one world.

const CURVES = [
  ["evaluation.discounted_return", "Discounted return", "Discounted return"],
  ["evaluation.steps", "Steps per episode", "Steps"],
  ["training.discounted_return", "Discounted return in training", "Discounted return"],
  ["training.steps", "Steps per episode in training", "Steps"],
  ["evaluation.q_entries", "Table size", "Entries"],
  ["training.return", "Return in training", "Return"],
];

const findMeasure = (contest, key) => contest.measures.find((measure) => measure.key === key);
const mainMeasure = (contest) => findMeasure(contest, contest.measure);

// Published figures are about an experiment's first world.
function publishedFigures(contest) {
  return data.published.figures.filter(({ variant }) =>
    contest.world === 0 && contest.entrants.some((entrant) => entrant.variant === variant));
}

function scope(contest) {
  const trials =
    unique(mainMeasure(contest).ranking.map((row) => row.trials)).sort((a, b) => a - b);
  const from = trials.length > 1 ? `${trials[0]} to ` : "";
  return `${contest.name}, ${from}${count(trials.at(-1), "trial")}`;
}

function answerSection(contest) {
  const measure = mainMeasure(contest);
  const final = publishedFigures(contest).filter((mark) =>
    mark.measure === measure.key && [0, run.episodes].includes(mark.episode));
  const published = measure.ranking.map(({ variant }) =>
    final.find((mark) => mark.variant === variant)?.value);
  const subtitle = `${scope(contest)}; ${measure.lower ? "lower" : "higher"} is better`;
  return element(`section.card.grid.answer${contest.clear ? ".clear" : ""}`, { id: "answer" },
    element("div", element("h2", contest.headline), element("p", contest.evidence)),
    rankingChart(measure, subtitle, published));
}

function curveFigure(contest, [curve, title, y], chart) {
  const [phase, key] = curve.split(".");
  const wanted = ({ variant }) => !chart?.variants.length ||
    chart.variants.includes(run.variants[variant]);
  const series = contest.entrants.filter(wanted).map((entrant) => ({
    variant: entrant.variant, episodes: entrant[phase].episode, values: entrant[phase][key],
    marks: publishedFigures(contest)
      .filter((mark) => mark.variant === entrant.variant && `evaluation.${mark.measure}` === curve)
      .map((mark) => ({ x: mark.episode, y: mark.value })),
  }));
  if (!series[0]?.episodes.length) return null;
  // On a plain scale, one large curve would flatten the others.
  const ends = series.map(({ values }) => values.mean.at(-1)).filter((value) => value > 0);
  const log = !key.endsWith("return") && Math.max(...ends) > 12 * Math.min(...ends);
  const node = curveChart({ title, y, series, log,
    subtitle: [scope(contest), phase === "evaluation" && key !== "q_entries" && "greedy",
      chart && `the paper's ${chart.label}`].filter(Boolean).join("; "),
    x: "Training episodes" });
  node.classList.add("card");
  return node;
}

// Discounting says nothing new where γ is 1, nor does a return that hardly changes.
function findDullCurve(contest) {
  const means = (key) => contest.entrants.flatMap(({ training }) => training[key].mean);
  const plain = means("return");
  if (plain.join() === means("discounted_return").join()) return "training.discounted_return";
  const flat = plain.every((value) => Math.abs(value - plain[0]) <= Math.abs(plain[0]) / 20);
  return flat ? "training.return" : null;
}

function curvesSection(contest) {
  const charts = publishedFigures(contest).length ? data.published.charts : [];
  const ofPaper = charts.map((chart) =>
    curveFigure(contest, CURVES.find(([curve]) => curve === chart.curve), chart));
  const dull = findDullCurve(contest);
  const others = CURVES.filter(([curve]) => !charts.some((chart) => chart.curve === curve))
    .filter(([curve]) => curve !== dull)
    .map((curve) => curveFigure(contest, curve));
  const bins =
    data.bin > 1 ? ` A point of a training curve is the mean of ${data.bin} episodes.` : "";
  return section("curves", "Learning curves",
    `Means over the trials, with 95% bands.${bins} Click a name in a legend to hide its curve.`,
    element("div.grid", ofPaper, others));
}

function convergenceSection(contest) {
  const charts = [
    ["steps_to_optimal", "Trials with the optimal policy", "Training steps"],
    ["converged_episode", "Trials that have converged", "Training episodes"],
  ].filter(([key]) => findMeasure(contest, key)).map(([key, title, x]) =>
    element("div.card", arrivalChart(findMeasure(contest, key), title, scope(contest), x)));
  return charts.length > 0 && section("convergence", "Convergence",
    "A trial has the optimal policy once every later greedy evaluation takes the shortest way. " +
    "It has converged at the first of 20 training episodes that average within 5 points of the " +
    "best.",
    element("div.grid", charts));
}

function scoreCell(measure, variant) {
  const row = measure.ranking.find((other) => other.variant === variant);
  if (!row) return "";
  const top = (other) => other.text === measure.ranking[0].text;
  const best = top(row) && row.reached > 0 && !measure.ranking.every(top);
  const missed = row.trials - row.reached;
  return [element(best ? "strong" : "span", row.text),
    missed > 0 && row.reached > 0 && element("small", `${missed} of ${row.trials} never`)];
}

function resultsSection(contest) {
  const rows = mainMeasure(contest).ranking.map(({ variant, trials }) => [variantName(variant),
    String(trials), ...contest.measures.map((measure) => scoreCell(measure, variant))]);
  const limit = contest.measures.some((measure) => measure.milestone)
    ? " A trial that never gets there counts as its limit, which makes the mean a lower bound."
    : "";
  return section("results", "Results", `Means with 95% intervals; the best is in bold.${limit}`,
    table(["Variant", "Trials", ...contest.measures.map((measure) => measure.label)], rows));
}

function publishedSection(contest) {
  const rows = publishedFigures(contest).map(({ variant, measure: key, episode, value }) => {
    const measure = findMeasure(contest, key);
    if (!episode) {
      return [variantName(variant), measure.label, formatNumber(value),
        scoreCell(measure, variant)];
    }
    const curves = contest.entrants.find((entrant) => entrant.variant === variant).evaluation;
    const [mean, margin] =
      ["mean", "margin"].map((part) => curves[key][part][curves.episode.indexOf(episode)]);
    const title = CURVES.find(([curve]) => curve === `evaluation.${key}`)[1];
    const digits =
      { maximumFractionDigits: Math.max(0, 2 - Math.floor(Math.log10(Math.abs(mean) || 1))) };
    const own = [mean, margin].filter(Number.isFinite).map((n) => n.toLocaleString("en", digits));
    return [variantName(variant), `${title} at episode ${formatNumber(episode)}`,
      formatNumber(value),
      own.join(" ± ") || "not evaluated there"];
  });
  return rows.length > 0 && section("published", "Beside the published figures",
    `${data.published.credit} ${data.published.note}`,
    table(["Variant", "Measure", "Published", "This run"], rows, 2));
}

function pairsSection(contest) {
  const pairs = (key) => table(
    ["Variant", "Against", "Mean difference", "Wilcoxon p", "Better in", "Worse in"],
    findMeasure(contest, key).pairs.map(([first, second, difference, wins, losses, n, p, clear]) =>
      [variantName(first), variantName(second), n ? difference : "",
        element(clear ? "strong" : "span", p), `${wins} of ${n}`, `${losses} of ${n}`]), 2);
  return contest.entrants.length > 1 && section("pairs", "Paired comparisons",
    "Variants share their random numbers, so trial is set against trial. p is two-sided, from " +
    "Wilcoxon's signed-rank test, not adjusted for the number of pairs, and in bold below 0.05.",
    switchable("Measure", contest.measures.map(({ key, label }) => [key, label]), pairs,
      contest.measure));
}

function replaySection(contest) {
  const filmsOf = (variant) =>
    data.films.filter((film) => film.world === contest.world && film.variant === variant);
  const choices = mainMeasure(contest).ranking.filter(({ variant }) => filmsOf(variant).length)
    .map(({ variant }) => [variant, run.variants[variant]]);
  const replays = (variant) =>
    element("div.grid", filmsOf(variant).map((film) => new Replay(film).node));
  return choices.length > 0 && section("replay", "Replay",
    `The first and the final episode of trial 0 in ${contest.name}.`,
    switchable("Variant", choices, replays));
}

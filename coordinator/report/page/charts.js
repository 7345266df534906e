// The kinds of chart, on Chart.js. Each carries its title and legend, so that a saved image is
// whole.

Chart.defaults.animation = false;
Chart.defaults.maintainAspectRatio = false;
Chart.defaults.devicePixelRatio = Math.max(2, window.devicePixelRatio);
Chart.defaults.locale = "en";
Chart.defaults.color = "#3a4454";
Chart.defaults.borderColor = "#e9ecf1";
Chart.defaults.font.family = getComputedStyle(document.body).fontFamily;
Chart.defaults.font.size = 13;

const narrow = () => window.innerWidth < 560;
const compact = new Intl.NumberFormat("en", { notation: "compact", maximumSignificantDigits: 3 });
const shorten = (text, length) => (text.length > length ? `${text.slice(0, length - 1)}…` : text);

// A canvas is transparent otherwise, which makes a saved image unreadable on a dark slide.
Chart.register({
  id: "paper",
  beforeDraw({ ctx, width, height }) {
    ctx.save();
    ctx.fillStyle = "#fff";
    ctx.fillRect(0, 0, width, height);
    ctx.restore();
  },
});

function axis(text, more = {}) {
  function callback(value) {
    return this.max >= 2e4 ? compact.format(value) : formatNumber(value);
  }
  return { type: "linear", title: { display: Boolean(text), text },
    ticks: { callback, maxRotation: 0, maxTicksLimit: 9, includeBounds: false }, ...more };
}

function logarithmic(text) {
  const scale = axis(text, { type: "logarithmic" });
  scale.ticks.autoSkip = false;
  scale.afterBuildTicks = (built) => {
    const leading = built.max / built.min > 300 ? /^1e/ : /^[125]e/;
    const round = built.ticks.filter(({ value }) => leading.test(value.toExponential()));
    if (round.length > 1) built.ticks = round;
  };
  return scale;
}

function saveButton(canvas, name) {
  const save = () => element("a", {
    href: canvas.toDataURL("image/png"),
    download: `${run.name} ${name}`.toLowerCase().replace(/[^\p{L}\p{N}]+/gu, "-") + ".png",
  }).click();
  return element("button", { onclick: save }, "Save PNG");
}

// A chart with its tools. Datasets without a label stay out of the legend and the tooltip.
function figure({ title, subtitle, height, legend = true, tooltip, ...config }) {
  const canvas = element("canvas", { role: "img", ariaLabel: title });
  const plot = element("div.plot", canvas);
  if (height) plot.style.height = `${height}px`;
  config.options.plugins = {
    title: { display: true, text: title, align: "start", color: "#1c2430",
      font: { size: narrow() ? 13 : 16 }, padding: { bottom: subtitle ? 2 : 10 } },
    subtitle: { display: Boolean(subtitle), text: subtitle, align: "start",
      font: { size: narrow() ? 11 : 13 }, padding: { bottom: 12 } },
    legend: { display: legend, position: "bottom", onClick: toggleGroup,
      labels: { usePointStyle: true, boxWidth: 8, boxHeight: 8, filter: (item) => item.text,
        sort: (a, b) => a.datasetIndex - b.datasetIndex } },
    tooltip: { filter: (item) => !item.dataset.band, callbacks: tooltip },
  };
  // Chart.js measures the canvas, so it must be on the page first.
  queueMicrotask(() => new Chart(canvas, config));
  return element("figure", plot, element("div.tools", saveButton(canvas, title)));
}

// A line, its band and its published marks come and go together.
function toggleGroup(event, item, { chart }) {
  const group = chart.data.datasets[item.datasetIndex].group;
  chart.data.datasets.forEach((dataset, index) => {
    if (index === item.datasetIndex || (group !== undefined && dataset.group === group)) {
      chart.setDatasetVisibility(index, item.hidden);
    }
  });
  chart.update();
}

function line(variant, points, more = {}) {
  return { label: run.variants[variant], group: variant, data: points, borderColor: colour(variant),
    backgroundColor: colour(variant), borderWidth: 2, pointRadius: points.length > 1 ? 0 : 4,
    borderDash: variant >= COLOURS.length ? [6, 3] : [], ...more };
}

// A twin has the very values of an earlier line, and is dashed over it so that both show.
function bandedLine(variant, episodes, { mean, margin }, twin) {
  const points = (sign) => episodes.map((x, i) => {
    const y = mean[i] + sign * (margin[i] ?? 0);
    return { x, y, edge: y, margin: margin[i] };
  });
  const edge = { label: "", band: true, borderWidth: 0, pointRadius: 0, pointHoverRadius: 0,
    order: 2, backgroundColor: `${colour(variant)}2e` };
  return [line(variant, points(0), twin ? { order: 0.5, borderDash: [7, 7] } : { order: 1 }),
    line(variant, points(-1), edge), line(variant, points(1), { ...edge, fill: "-1" })];
}

function diamonds(background, points, more = {}) {
  return { type: "line", label: "", data: points, showLine: false, pointStyle: "rectRot", order: 0,
    pointRadius: 7, pointHoverRadius: 9, borderColor: "#111", borderWidth: 1.5, clip: false,
    backgroundColor: background, published: true, ...more };
}

// `series` has a variant, its episodes, its means and margins, and its published points.
function curveChart({ title, subtitle, x, y, series, log }) {
  const shapes = series.map(({ values }) => values.mean.join());
  const datasets = series.flatMap(({ variant, episodes, values, marks }, i) => [
    ...bandedLine(variant, episodes, values, shapes.indexOf(shapes[i]) < i),
    diamonds(colour(variant), marks, { group: variant })]);
  if (series.some(({ marks }) => marks.length)) {
    datasets.push(diamonds("#fff", [], { label: "published" }));
  }
  const label = ({ dataset, raw }) =>
    `${run.variants[dataset.group]}${dataset.published ? ", published" : ""}: ` +
    formatNumber(raw.y) + (raw.margin ? ` ± ${formatNumber(raw.margin)}` : "");
  const positive = series.every(({ values }) => values.mean.every((mean) => mean >= 0));
  const least = series.flatMap(({ values }) => values.mean)
    .reduce((low, mean) => (mean > 0 ? Math.min(low, mean) : low), Infinity);
  // A band may reach below 0 where no value can, and a log scale has no 0.
  const edges = datasets.filter(({ band }) => positive && band).flatMap((set) => set.data);
  const scale = () => {
    for (const point of edges) {
      point.y = Math.max(point.edge, log && point.margin ? least / 2 : 0);
    }
    return log ? logarithmic(`${y} (log scale)`) : axis(y);
  };
  const node = figure({ title, subtitle, type: "line", data: { datasets },
    tooltip: { label, title: ([item]) => item && `Episode ${formatNumber(item.raw.x)}` },
    options: { interaction: { mode: "nearest", intersect: false },
      layout: { padding: { right: 8 } },
      scales: { x: axis(x, { min: 0, max: run.episodes }), y: scale() } } });
  const toggle =
    element("button", { ariaPressed: String(Boolean(log)), hidden: !positive }, "Log scale");
  toggle.onclick = () => {
    log = !log;
    toggle.ariaPressed = String(log);
    const chart = Chart.getChart(node.querySelector("canvas"));
    chart.options.scales.y = scale();
    chart.update();
  };
  node.querySelector(".tools").prepend(toggle);
  return node;
}

// Draws each bar's interval, and its text at the right.
function whiskers(ranking) {
  const afterDatasetsDraw = ({ ctx, scales: { x, y } }) => {
    ctx.save();
    ctx.strokeStyle = ctx.fillStyle = "#1c2430";
    ctx.lineWidth = 1.5;
    ctx.textBaseline = "middle";
    ctx.font = `13px ${Chart.defaults.font.family}`;
    ranking.forEach(({ mean, margin, text, reached }, row) => {
      const [low, high] = [-1, 1].map((sign) =>
        Math.max(x.left, x.getPixelForValue(mean + sign * (margin ?? 0))));
      const middle = y.getPixelForValue(row);
      if (margin && reached) {
        ctx.stroke(new Path2D(`M${low} ${middle - 5}v10m0 -5H${high}m0 -5v10`));
      }
      ctx.fillText(text, x.right + 12, middle);
    });
    ctx.restore();
  };
  return { id: "whiskers", afterDatasetsDraw };
}

// The variants from best to worst. `published` has a value or undefined for each.
function rankingChart(measure, subtitle, published) {
  const { ranking } = measure;
  const labels = ranking.map(({ variant }) => shorten(run.variants[variant], narrow() ? 14 : 28));
  const shades = ranking.map(({ variant, reached }) => colour(variant) + (reached ? "" : "40"));
  const bars = { data: ranking.map(({ mean }) => mean), order: 1, borderRadius: 3,
    maxBarThickness: 34, backgroundColor: shades };
  const marks = diamonds("#fff", published.map((value) => value ?? null), { label: "published" });
  const ends = ranking.map(({ mean, margin }) => mean + (margin ?? 0));
  const longest = Math.max(...ranking.map(({ text }) => text.length));
  const marked = published.some((value) => value !== undefined);
  return figure({ title: measure.label, subtitle, type: "bar", legend: marked,
    height: (marked ? 135 : 105) + ranking.length * (ranking.length > 4 ? 32 : 46),
    data: { labels, datasets: [bars, marks] }, plugins: [whiskers(ranking)],
    options: { indexAxis: "y", layout: { padding: { right: 16 + 7.5 * longest } },
      scales: { y: { grid: { display: false }, ticks: { autoSkip: false } },
        x: axis("", { suggestedMax: Math.max(0, ...ends) }) } } });
}

// The share of trials that have reached a milestone, against the effort spent.
function arrivalChart(measure, title, subtitle, x) {
  const last = Math.max(...measure.ranking.map(({ arrivals, mean }) =>
    Math.max(mean, arrivals.at(-1)?.[0] ?? 0)));
  const end = measure.key === "converged_episode" ? run.episodes : last * 1.05;
  const datasets = measure.ranking.map(({ variant, arrivals, reached, trials }) => {
    const points = [[0, 0], ...arrivals, [end, reached]]
      .map(([at, n]) => ({ x: at, y: (100 * n) / trials }));
    const never = Math.ceil((100 * (trials - reached)) / trials);
    return line(variant, points,
      { stepped: true, clip: 4, label: `${run.variants[variant]} (${never}% never)` });
  });
  return figure({ title, subtitle, type: "line", data: { datasets },
    options: { interaction: { mode: "nearest", intersect: false },
      scales: { x: axis(x, { min: 0, max: end }),
        y: axis("% of trials", { min: 0, max: 100 }) } } });
}

// One mark for each broadcast: its cycle, its trajectory, and its sender by colour.
function timelineChart(talks, subtitle) {
  const rows = unique(talks.toSorted((a, b) => a.cycle - b.cycle).map((talk) => talk.trajectory));
  const senders = unique(talks.toSorted((a, b) => a.world - b.world).map((talk) => talk.sender));
  const datasets = senders.map((sender, index) => ({
    label: sender, backgroundColor: `${colour(index)}b0`, borderColor: colour(index),
    pointRadius: 5, pointStyle: ["circle", "rect", "triangle"][index % 3],
    data: talks.filter((talk) => talk.sender === sender).map((talk) => ({ x: talk.cycle, talk,
      y: rows.indexOf(talk.trajectory) + 0.5 * ((index + 0.5) / senders.length - 0.5) })),
  }));
  // The first state only repeats what the changes start from.
  const callback = (row) => shorten(rows[row].replace(/^.*?-> /, "").replace(/[{}]/g, ""), 40);
  const y = { reverse: true, min: -0.5, max: rows.length - 0.5,
    ticks: { callback, autoSkip: false, font: { size: narrow() ? 10 : 13 } },
    afterBuildTicks: (scale) => { scale.ticks = rows.map((_, value) => ({ value })); } };
  const label = ({ raw: { talk } }) =>
    `${talk.sender}, trial ${talk.trial}, cycle ${formatNumber(talk.cycle)}: ${talk.trajectory}`;
  return figure({ title: "Who broadcast what, and when", subtitle, type: "scatter",
    height: Math.min(2000, 180 + 32 * rows.length), data: { datasets }, tooltip: { label },
    options: { scales: { x: axis("Cycle", { min: 0 }), y } } });
}

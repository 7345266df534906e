// The run's data, and the small parts that the page is made of. Text reaches the page only as text
// nodes, so no name that a user chose can become markup.

const data = JSON.parse(document.getElementById("data").textContent);
const run = data.run;

// The first six are those of Okabe and Ito, which most colour-blind readers can tell apart.
const COLOURS = ["#0072b2", "#d55e00", "#009e73", "#cc79a7", "#e69f00", "#56b4e9", "#555555",
  "#7b4fc9", "#8c564b", "#9aa800"];
const colour = (index) => COLOURS[index % COLOURS.length];

const formatNumber = (value) =>
  value.toLocaleString("en", Math.abs(value) < 1000 ? { maximumSignificantDigits: 4 }
    : { maximumFractionDigits: 0 });
const count = (n, noun) => `${formatNumber(n)} ${noun}${n === 1 ? "" : "s"}`;
const unique = (items) => [...new Set(items)];

// element("p.note", { title: "x" }, "text", child). Falsy children are left out.
function element(selector, ...parts) {
  const [tag, ...classes] = selector.split(".");
  const node = document.createElement(tag);
  if (classes.length) node.classList.add(...classes);
  for (const part of parts.flat(2)) {
    if (part?.constructor === Object) Object.assign(node, part);
    else if (part) node.append(part);
  }
  return node;
}

function section(id, title, note, ...content) {
  return element("section", { id }, element("h2", title), note && element("p.note", note), content);
}

function swatch(background) {
  const node = element("span.swatch");
  node.style.background = background;
  return node;
}

const variantName = (index) => element("span", swatch(colour(index)), run.variants[index]);

// The first `texts` columns are set flush left.
function table(headings, rows, texts = 1) {
  const row = (tag, cells) =>
    element("tr", cells.map((cell, i) => element(i < texts ? `${tag}.text` : tag, cell)));
  return element("div.card.scroll", element("table", element("thead", row("th", headings)),
    element("tbody", rows.map((cells) => row("td", cells)))));
}

// A menu of [value, text] pairs. It is hidden when there is nothing to choose.
function menu(label, choices, onChange, chosen = choices[0][0]) {
  const select = element("select", { ariaLabel: label },
    choices.map(([value, text]) => element("option", { selected: value === chosen }, text)));
  select.onchange = () => onChange(choices[select.selectedIndex][0]);
  return element("label", { hidden: choices.length < 2 }, `${label} `, select);
}

// Replaces what `node` shows, and frees the charts that go with it.
function refill(node, ...content) {
  for (const canvas of node.querySelectorAll("canvas")) Chart.getChart(canvas)?.destroy();
  node.replaceChildren(...content.flat().filter(Boolean));
}

// A menu above whatever `make` returns for the choice.
function switchable(label, choices, make, chosen = choices[0][0]) {
  const body = element("div", make(chosen));
  const control = menu(label, choices, (value) => refill(body, make(value)), chosen);
  return element("div", element("div.controls", control), body);
}

// Plays a film: coordinator/report/film.h says how it is packed.

function unpackSeat(film, { actions, fields }, take) {
  const [action, option] = [actions[take()], film.options[take()]];
  const objects = new Map();
  for (const [object, attribute] of fields) {
    objects.set(object, [...(objects.get(object) ?? []), `${attribute}=${take()}`]);
  }
  // The other attributes of an object that is out of sight or gone mean nothing.
  const told = (values) => (/^(seen|present)=0$/.test(values[0]) ? values[0] : values.join(", "));
  const seen = [...objects].map(([object, values]) => `${object}(${told(values)})`);
  return { action, option, seen };
}

function unpack(film) {
  const numbers = [];
  return film.changes.map(([length, ...changes]) => {
    numbers.length = length;
    for (let i = 0; i < changes.length; i += 2) numbers[changes[i]] = changes[i + 1];
    let next = 0;
    const take = () => numbers[next++];
    const seats = film.seats.map((seat) => unpackSeat(film, seat, take));
    const pieces = [];
    while (next < length) {
      const kind = film.kinds[take()];
      pieces.push({ glyph: kind[0], name: kind.slice(1), x: take(), y: take(), seat: take() });
    }
    return { seats, pieces };
  });
}

function legend(frames) {
  const kinds = new Map(frames.flatMap(({ pieces }) => pieces)
    .filter(({ seat }) => seat < 0).map(({ name, glyph }) => [name, glyph]));
  return element("div.chips", [...kinds].map(([name, glyph]) =>
    element("span", swatch(kindColour(name)), `${glyph} ${name}`)));
}

class Replay {
  step = 0;
  seat = 0;
  speed = 8;
  timer = null;

  constructor(film) {
    this.film = film;
    this.frames = unpack(film);
    this.last = this.frames.length - 1;
    this.board = new Board(film);
    this.facts = element("dl");
    const cut = this.last < film.steps ? `; the first ${formatNumber(this.last)} are shown` : "";
    this.node = element("div.card.replay", element("h3", film.title),
      element("p.note", `${count(film.steps, "step")}, ${film.outcome}${cut}`),
      this.board.canvas, legend(this.frames), this.controls(), this.facts,
      element("div.tools", film.width > 0 && saveButton(this.board.canvas, film.title)));
    this.show(0);
  }

  controls() {
    const jump = (step) => { this.pause(); this.show(step); };
    this.button =
      element("button.play", { onclick: () => (this.timer ? this.pause() : this.play()) },
      "Play");
    this.slider = element("input", { type: "range", min: 0, max: this.last, ariaLabel: "Position",
      oninput: () => jump(this.slider.valueAsNumber) });
    const speeds = [2, 8, 30, 100].map((speed) => [speed, `${speed} steps/s`]);
    const seats = this.film.seats.map((_, seat) => [seat, String(seat)]);
    return [
      element("div.controls", this.button,
        element("button", { onclick: () => jump(this.step - 1) }, "Back"),
        element("button", { onclick: () => jump(this.step + 1) }, "Step"), this.slider),
      element("div.controls", menu("Speed", speeds, (speed) => { this.speed = speed; }, this.speed),
        menu("Seat", seats, (seat) => { this.seat = seat; this.show(this.step); })),
    ];
  }

  play() {
    if (this.step === this.last) this.show(0);
    this.button.textContent = "Pause";
    this.timer = setTimeout(() => {
      this.show(this.step + 1);
      if (this.step < this.last && this.node.isConnected) this.play();
      else this.pause();
    }, 1000 / this.speed);
  }

  pause() {
    clearTimeout(this.timer);
    this.timer = null;
    this.button.textContent = "Play";
  }

  show(step) {
    this.step = this.slider.value = Math.max(0, Math.min(this.last, step));
    this.board.draw(this.frames, this.step, this.seat);
    const { action, option, seen } = this.frames[this.step].seats[this.seat];
    const before = this.frames[Math.max(0, this.step - 1)].seats[this.seat].seen;
    const total = formatNumber(this.film.returns[this.step]);
    const fact = (name, content) =>
      [element("dt", name), element(`dd.${name.toLowerCase()}`, content)];
    refill(this.facts,
      fact("Step", `${this.step} of ${this.film.steps}, return ${total}`),
      fact("Action", action ?? "none"),
      fact("Option", option || "none"),
      fact("Observes", element("div.chips",
        seen.map((text, i) => element(text === before[i] ? "span" : "span.changed", text)))));
  }
}

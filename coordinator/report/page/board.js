// Draws a scene of any grid domain. Cells count from the bottom left.

const KIND_COLOURS = { exit: "#00875f", goal: "#00875f", gold: "#e0a100", prey: "#b5651d",
  river: "#2f86d6", boat: "#2f86d6", fire: "#e2492d", extinguisher: "#e2492d", petrol: "#3d3d3d",
  monster: "#8545b8", sword: "#8545b8", roadblock: "#b06a12", shovel: "#b06a12", door: "#0f8f9c",
  key: "#0f8f9c" };
const kindColour = (name) => (Object.hasOwn(KIND_COLOURS, name) ? KIND_COLOURS[name] : "#8792a3");
const SEAT_COLOURS = ["#14315c", "#a3194b", "#1d6b45", "#6a3d9a", "#8a4b00"];
const seatColour = (seat) => SEAT_COLOURS[seat % SEAT_COLOURS.length];
const TRAIL_STEPS = 60;

class Board {
  constructor(film) {
    this.film = film;
    this.cell = Math.max(8, Math.floor(800 / Math.max(film.width, film.height)));
    this.canvas = element("canvas.board", { role: "img", ariaLabel: film.title,
      hidden: film.width === 0, width: film.width * this.cell, height: film.height * this.cell });
    this.pen = this.canvas.getContext("2d");
  }

  // The centre of a cell, in pixels.
  centre(x, y) {
    return [(x + 0.5) * this.cell, (this.film.height - y - 0.5) * this.cell];
  }

  square(x, y, fill, cells = 1) {
    const [left, top] = this.centre(x, y).map((middle) => middle - (cells * this.cell) / 2);
    this.pen.fillStyle = fill;
    this.pen.fillRect(left, top, cells * this.cell, cells * this.cell);
  }

  // A line through cells, or through their corners.
  path(points, stroke, width) {
    const { pen } = this;
    Object.assign(pen,
      { strokeStyle: stroke, lineWidth: width, lineCap: "round", lineJoin: "round" });
    pen.beginPath();
    for (const [x, y] of points) pen.lineTo(...this.centre(x, y));
    pen.stroke();
  }

  drawFloor() {
    const { width, height, blocks, northWalls, eastWalls } = this.film;
    for (let x = 0; x < width; x++) {
      for (let y = 0; y < height; y++) this.square(x, y, (x + y) % 2 ? "#f3f5f8" : "#fbfcfd");
    }
    for (const [x, y] of blocks) this.square(x, y, "#4a5466");
    const wall = (...points) => this.path(points, "#4a5466", Math.min(14, this.cell / 8));
    for (const [x, y] of northWalls) wall([x - 0.5, y + 0.5], [x + 0.5, y + 0.5]);
    for (const [x, y] of eastWalls) wall([x + 0.5, y - 0.5], [x + 0.5, y + 0.5]);
    const [right, top] = [width - 0.5, height - 0.5];
    wall([-0.5, -0.5], [right, -0.5], [right, top], [-0.5, top], [-0.5, -0.5]);
  }

  // Pieces that share a cell stand side by side in it.
  drawPiece(piece, place, crowd) {
    const { pen } = this;
    const side = Math.ceil(Math.sqrt(crowd));
    const size = (this.cell * 0.92) / side;
    const [middleX, middleY] = this.centre(piece.x, piece.y);
    const x = middleX + ((place % side) - (side - 1) / 2) * size;
    const y = middleY + (Math.floor(place / side) - (Math.ceil(crowd / side) - 1) / 2) * size;
    const reach = size * (side === 1 ? 0.4 : 0.47);
    const seated = piece.seat >= 0;
    pen.fillStyle = seated ? seatColour(piece.seat) : kindColour(piece.name);
    pen.beginPath();
    pen.roundRect(x - reach, y - reach, 2 * reach, 2 * reach, seated ? reach : reach / 4);
    pen.fill();
    Object.assign(pen, { fillStyle: "#fff", textAlign: "center", textBaseline: "middle",
      font: `bold ${reach * 1.2}px ${Chart.defaults.font.family}` });
    const mark = this.film.seats.length > 1 ? String(piece.seat) : "";
    pen.fillText(seated ? mark : piece.glyph, x, y + reach / 12);
  }

  // Shows frame `step`, with the trail and the field of view of one seat.
  draw(frames, step, seat) {
    this.drawFloor();
    const trail = frames.slice(Math.max(0, step - TRAIL_STEPS), step + 1)
      .flatMap(({ pieces }) => pieces.filter((piece) => piece.seat === seat))
      .map(({ x, y }) => [x, y]);
    if (this.film.sight && trail.length) {
      this.square(...trail.at(-1), `${seatColour(seat)}22`, 2 * this.film.sight + 1);
    }
    this.path(trail, `${seatColour(seat)}55`, this.cell / 9);
    const crowds = new Map();
    for (const piece of frames[step].pieces) {
      const key = `${piece.x},${piece.y}`;
      crowds.set(key, [...(crowds.get(key) ?? []), piece]);
    }
    for (const crowd of crowds.values()) {
      crowd.forEach((piece, place) => this.drawPiece(piece, place, crowd.length));
    }
  }
}

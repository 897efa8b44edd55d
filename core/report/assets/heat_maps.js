import { colour, make, sideHues } from "./common.js";
import { section } from "./sections.js";

/**
 * @typedef {{runs: number, x: number, y: number, size: number, columns: number, walls: string,
 *   sides: {name: string, stood: number[], died: number[]}[]}} Heat Each list has the number of a
 *   cell, and then its count.
 * @typedef {"stood" | "died"} Counted
 */

/** The side whose maps are shown, or empty for all together. It lasts while other things are picked. */
let heatSide = "";

/**
 * Each cell's count, for each side that is shown.
 * @param {Heat} heat
 * @param {Counted} what
 */
function countsOf(heat, what) {
  return heat.sides
    .filter(({ name }) => !heatSide || name === heatSide)
    .map(({ name, [what]: list }) => {
      const counts = new Array(heat.walls.length).fill(0);
      for (let i = 0; i < list.length; i += 2) counts[list[i]] = list[i + 1];
      return { name, counts };
    });
}

/**
 * @param {Heat} heat
 * @param {number} cell
 */
function tilesOf({ x, y, size, columns }, cell) {
  const corner = [x + (cell % columns) * size, y + Math.floor(cell / columns) * size];
  const last = size > 1 ? ` to [${corner.map((part) => part + size - 1).join(", ")}]` : "";
  return `[${corner.join(", ")}]${last}`;
}

/**
 * Lets the pointer and the arrow keys choose a cell.
 * @param {HTMLCanvasElement} canvas
 * @param {number} first
 * @param {(cell: number) => void} choose
 */
function letChoose(canvas, first, choose) {
  const { width, height } = canvas;
  let [column, row] = [first % width, Math.floor(first / width)];
  /** @type {(x: number, y: number) => void} */
  const moveTo = (x, y) => {
    [column, row] = [Math.max(0, Math.min(x, width - 1)), Math.max(0, Math.min(y, height - 1))];
    choose(row * width + column);
  };
  canvas.onpointermove = canvas.onpointerdown = ({ offsetX, offsetY }) =>
    moveTo(
      Math.floor((offsetX / canvas.clientWidth) * width),
      Math.floor((offsetY / canvas.clientHeight) * height),
    );
  canvas.onkeydown = (event) => {
    const step = { ArrowLeft: [-1, 0], ArrowRight: [1, 0], ArrowUp: [0, -1], ArrowDown: [0, 1] }[
      event.key
    ];
    if (!step) return;
    event.preventDefault();
    moveTo(column + step[0], row + step[1]);
  };
  moveTo(column, row);
}

/**
 * @param {Heat} heat
 * @param {Counted} what
 * @param {string} title
 */
function heatFigure(heat, what, title) {
  const { columns, walls } = heat;
  const rows = walls.length / columns;
  const canvas = make("canvas", {
    width: columns,
    height: rows,
    role: "img",
    ariaLabel: title,
    tabIndex: 0,
  });
  const context = canvas.getContext("2d");
  if (!context) return canvas;
  const sides = countsOf(heat, what);
  const totals = [...walls].map((_, cell) =>
    sides.reduce((sum, { counts }) => sum + counts[cell], 0),
  );
  const most = Math.max(...totals);
  const names = heat.sides.map((side) => side.name);
  const hue = sideHues(names)[names.indexOf(heatSide)] ?? "ink";
  for (const [cell, count] of totals.entries()) {
    /** @type {(name: string, strength: number) => void} */
    const paint = (name, strength) => {
      context.globalAlpha = strength;
      context.fillStyle = colour(name);
      context.fillRect(cell % columns, Math.floor(cell / columns), 1, 1);
    };
    paint(walls[cell] === "#" ? "safe" : "page", 1);
    if (count > 0) paint(hue, 0.1 + 0.9 * Math.sqrt(count / most));
  }

  const unit = what === "died" ? "deaths" : "ticks";
  const cursor = make("div", { className: "cursor" });
  const reading = make("output");
  letChoose(canvas, totals.indexOf(most), (cell) => {
    const counts = sides
      .filter(({ counts }) => counts[cell] > 0)
      .map(({ name, counts }) => `${name} ${counts[cell].toLocaleString("en")}`);
    reading.value = `${tilesOf(heat, cell)}: ${counts.length > 0 ? `${unit} of ${counts.join(", ")}` : `no ${unit}`}`;
    Object.assign(cursor.style, {
      left: `${(100 * (cell % columns)) / columns}%`,
      top: `${(100 * Math.floor(cell / columns)) / rows}%`,
      width: `${100 / columns}%`,
      height: `${100 / rows}%`,
    });
  });
  const frame = make("div", { className: "frame" }, canvas, cursor);
  frame.style.maxWidth = `${(380 * columns) / rows}px`;
  const total = totals.reduce((sum, count) => sum + count, 0).toLocaleString("en");
  return make("figure", {}, make("figcaption", {}, `${title}: ${total} ${unit}`), frame, reading);
}

/** @param {import("./sections.js").Side[]} sides */
export function heatSection(sides) {
  const watched = sides.flatMap(({ name, entry: { heat } }) => (heat ? [{ name, heat }] : []));
  if (watched.length === 0)
    return section(
      "heat",
      "Heat maps",
      "None of these runs was watched. That takes --sample 1 or more, and a replay or a scenario that this program can run.",
    );
  const names = new Set(watched.flatMap(({ heat }) => heat.sides.map((side) => side.name)));
  if (!names.has(heatSide)) heatSide = "";
  const picker = document.createElement("select");
  picker.id = "heat-side";
  for (const name of ["", ...names]) picker.add(new Option(name || "all sides", name));
  picker.value = heatSide;
  const maps = make("div");
  const draw = () =>
    maps.replaceChildren(
      ...watched.flatMap(({ name, heat }) => [
        make("h3", {}, `${name}, in ${heat.runs} ${heat.runs > 1 ? "runs" : "run"}`),
        make(
          "div",
          { className: "heat" },
          heatFigure(heat, "stood", "Where units stood"),
          heatFigure(heat, "died", "Where they died"),
        ),
      ]),
    );
  picker.onchange = () => {
    heatSide = picker.value;
    draw();
  };
  draw();
  return section(
    "heat",
    "Heat maps",
    "From the first runs; --sample says how many. The strongest colour is the busiest place, and walls are pale blue. Point at a tile, or use the arrow keys, to read its count.",
    make("label", {}, "Show ", picker),
    maps,
  );
}

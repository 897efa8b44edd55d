import { colour } from "./common.js";
import { controlsOf } from "./guards.js";
import { channelLeft } from "./skills.js";

/**
 * @typedef {import("./board.js").Board} Board
 * @typedef {[left: number, top: number, right: number, bottom: number]} Box
 */

const lineHeight = 13;

/**
 * What controls a unit, what it is casting, and its states that stack.
 * @param {import("./tape.js").Tape} tape
 * @param {number} unit
 */
function doings(tape, unit) {
  if (tape.run.traced) return [];
  const { symbols, stacking } = tape.run;
  return [
    ...controlsOf(tape, unit),
    ...tape
      .entries("casting", unit)
      .filter((cast) => cast.skill > 0)
      .map(
        (cast) => `${channelLeft(tape, cast) > 0 ? "channels" : "casts"} ${symbols[cast.skill]}`,
      ),
    ...tape
      .entries("states", unit)
      .filter((entry) => stacking.includes(symbols[entry.state]))
      .map((entry) => `${symbols[entry.state]} ×${entry.strength}`),
  ];
}

/**
 * The lines beside a unit.
 * @param {Board} board
 * @param {import("./board.js").Scene} scene
 * @param {number} unit
 */
function labelOf({ tape }, scene, unit) {
  const { name, type, side, role, master } = tape.run.units[unit];
  if (!side) return [type.replace(/^item\./, "")];
  const title = role === "pet" ? `${master}'s pet` : name.includes(role) ? "" : role;
  const own = title ? `${name} (${title})` : name;
  const reason = name === scene.selected ? tape.text("reason", unit) : "none";
  return [reason === "none" ? own : `${own}: ${reason}`, ...doings(tape, unit)];
}

/**
 * Names the units in sight, unless they are a crowd. A label that would cover another, or a unit, is
 * left out, so the picked unit comes first, then those with something to tell, then those that are
 * alone of their kind.
 * @param {Board} board
 * @param {import("./board.js").Scene} scene
 * @param {number} radius
 */
export function drawLabels(board, scene, radius) {
  const { context, tape, size } = board;
  const { units } = tape.run;
  const inSight = board.living.filter((unit) =>
    board.spot(unit).every((at, axis) => at > 0 && at < size[axis]),
  );
  const isCrowd = inSight.length > 120 || !scene.named;
  const picked = tape.units.get(scene.selected);
  const named = inSight.filter((unit) => !isCrowd || unit === picked);
  /** @type {Box[]} */
  const taken = named.map((unit) => {
    const [x, y] = board.spot(unit);
    return [x - radius, y - radius, x + radius, y + radius];
  });
  Object.assign(context, {
    textAlign: "center",
    textBaseline: "middle",
    lineJoin: "round",
    lineWidth: 3,
  });
  context.setLineDash([]);
  context.font = `bold ${Math.min(Math.round(radius * 1.4), 16)}px system-ui, sans-serif`;
  context.fillStyle = colour("card");
  for (const unit of radius >= 6 ? named : [])
    context.fillText(units[unit].role.slice(0, 1).toUpperCase(), ...board.spot(unit));

  context.font = "11px system-ui, sans-serif";
  context.strokeStyle = colour("floor");
  const labels = named.map((unit) => {
    const lines = labelOf(board, scene, unit);
    const rank =
      unit === picked
        ? 0
        : lines.length > 1
          ? 1
          : !units[unit].side
            ? 4
            : units[unit].name.includes("#")
              ? 3
              : 2;
    return { unit, lines, rank };
  });
  for (const { unit, lines } of labels.sort((a, b) => a.rank - b.rank)) {
    const half = [
      Math.max(...lines.map((line) => context.measureText(line).width)) / 2,
      (lines.length * lineHeight) / 2,
    ];
    const boxes = placesAround(board.spot(unit), radius, half, size);
    const box =
      boxes.find((one) => !taken.some((other) => overlap(one, other))) ??
      (unit === picked ? boxes[0] : null);
    if (!box) continue;
    taken.push(box);
    context.fillStyle = colour(units[unit].side ? "ink" : "faint");
    for (const [i, line] of lines.entries()) {
      const [x, y] = [box[0] + half[0], box[1] + (i + 0.5) * lineHeight];
      context.strokeText(line, x, y);
      context.fillText(line, x, y);
    }
  }
}

/**
 * Below, above, right and left, each within the canvas.
 * @param {[number, number]} spot
 * @param {number} radius
 * @param {number[]} half The label's width and height, halved.
 * @param {number[]} size The canvas's.
 * @returns {Box[]}
 */
function placesAround([x, y], radius, [across, down], size) {
  const reach = radius * 1.3 + 5;
  return [
    [0, 1],
    [0, -1],
    [1, 0],
    [-1, 0],
  ].map(([right, below]) => {
    const left = Math.max(Math.min(x + right * (reach + across) - across, size[0] - 2 * across), 0);
    const top = Math.max(Math.min(y + below * (reach + down) - down, size[1] - 2 * down), 0);
    return [left, top, left + 2 * across, top + 2 * down];
  });
}

/**
 * @param {Box} a
 * @param {Box} b
 */
function overlap(a, b) {
  return a[0] < b[2] && b[0] < a[2] && a[1] < b[3] && b[1] < a[3];
}

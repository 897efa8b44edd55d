import { colour } from "./common.js";
import { addArrow, addShape } from "./shapes.js";

/**
 * @typedef {import("./board.js").Board} Board
 * @typedef {import("./board.js").View} View
 */

/** @type {Record<string, number[]>} */
const controlDashes = { stunned: [], asleep: [], afraid: [5, 3], silenced: [1.5, 2.5] };

/**
 * Words such as "afraid", for the states that keep a unit from fighting freely.
 * @param {import("./tape.js").Tape} tape
 * @param {number} unit
 */
export function controlsOf(tape, unit) {
  const { controls, symbols, traced } = tape.run;
  const names = traced ? [] : tape.entries("states", unit).map((entry) => symbols[entry.state]);
  return [
    ...new Set(names.filter((name) => Object.hasOwn(controls, name)).map((name) => controls[name])),
  ];
}

/**
 * A bar for a shield, a ring for a state that absorbs, and another for each kind of control.
 * @param {Board} board
 * @param {number} radius
 */
export function drawGuards(board, radius) {
  const { context, tape } = board;
  if (tape.run.traced) return;
  const hasControls = Object.keys(tape.run.controls).length > 0;
  for (const unit of board.living) {
    const [x, y] = board.spot(unit);
    const { fullShield } = tape.run.units[unit];
    if (fullShield > 0) {
      const height = radius >= 5 ? 3 : 1;
      const top = y - radius * 1.3 - 2 * (height + 1);
      context.fillStyle = colour("line");
      context.fillRect(x - radius, top, 2 * radius, height);
      context.fillStyle = colour("sky");
      context.fillRect(
        x - radius,
        top,
        (2 * radius * tape.plain("shield")[unit]) / fullShield,
        height,
      );
    }
    let ring = radius * 1.2;
    /** @type {(hue: string, dash: number[]) => void} */
    const addRing = (hue, dash) => {
      board.stroke(colour(hue), 2, () => addShape(context, 0, x, y, ring), dash);
      ring += 3;
    };
    if (tape.entries("absorbs", unit).length > 0) addRing("sky", []);
    for (const word of hasControls ? controlsOf(tape, unit) : [])
      addRing("purple", controlDashes[word]);
  }
}

/**
 * The knockbacks and reflected blows of the last moment.
 * @param {Board} board
 * @param {View} camera
 * @param {number} radius
 */
export function drawRecoils(board, camera, radius) {
  const { context, tape } = board;
  if (tape.run.traced) return;
  for (const { tick, kind, unit, target, detail, value } of tape.events(tape.tick - 8, tape.tick)) {
    if (unit < 0 || target < 0) continue;
    const [from, to] = [board.spot(unit), board.spot(target)];
    if (kind === "drain" && detail === "reflected" && tick >= tape.tick - 2)
      board.stroke(colour("pink"), 3, () => board.line(from, to));
    // A knockback's value is its length along the longer axis.
    const gap = Math.max(Math.abs(to[0] - from[0]), Math.abs(to[1] - from[1]));
    if (kind !== "push" || value === 0 || gap === 0) continue;
    const share = Math.min((value * camera.scale) / gap, 1);
    /** @type {[number, number]} */
    const start = [to[0] + (from[0] - to[0]) * share, to[1] + (from[1] - to[1]) * share];
    board.stroke(colour("purple"), 3, () => addArrow(context, start, to, radius * 1.2));
  }
}

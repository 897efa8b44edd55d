import { colour } from "./common.js";
import { oneTile } from "./tape.js";

/**
 * @typedef {import("./board.js").Board} Board
 * @typedef {import("./board.js").View} View
 */

/**
 * The share of a cast's channel that is still to come, or 0 unless that has begun.
 * @param {import("./tape.js").Tape} tape
 * @param {Record<string, number>} cast
 */
export function channelLeft(tape, cast) {
  const { channelTicks, symbols } = tape.run;
  const name = symbols[cast.skill];
  const left = Object.hasOwn(channelTicks, name)
    ? (cast.lands_at - tape.tick) / channelTicks[name]
    : 0;
  return left <= 1 ? left : 0;
}

/**
 * How strongly the area of a cast shows now: faintly while it is cast, and brightly as it is
 * channelled or lands.
 * @param {import("./tape.js").Tape} tape
 * @param {{tick: number, unit: number, area: string}} blast
 */
function glowOf(tape, { tick, unit, area }) {
  const fading = 6;
  const { castTicks, symbols } = tape.run;
  const skill = symbols[parseInt(area)];
  const lands = tick + (Object.hasOwn(castTicks, skill) ? castTicks[skill] : 0);
  if (tape.tick < tick || tape.tick >= lands + fading) return 0;
  if (tape.tick < lands) {
    const [cast] = tape.entries("casting", unit);
    return cast.lands_at !== lands ? 0 : channelLeft(tape, cast) > 0 ? 0.35 : 0.18;
  }
  const landed =
    lands === tick ||
    tape.events(lands).some((event) => event.kind === "cast_done" && event.unit === unit);
  return landed ? 0.4 * (1 - (tape.tick - lands) / fading) : 0;
}

/**
 * Tints the tiles that ground effects cover, and those of circles, cones and lines.
 * @param {Board} board
 * @param {View} camera
 */
export function drawAreas(board, camera) {
  const { context, tape } = board;
  /** @type {(key: string, opacity: number) => void} */
  const tint = (key, opacity) => {
    const area = opacity > 0 ? tape.run.areas[key] : null;
    if (!area) return;
    context.globalAlpha = opacity;
    context.fillStyle = colour(area.hostile ? "red" : "green");
    context.beginPath();
    for (let i = 0; i < area.stretches.length; i += 3) {
      const [x, y, length] = area.stretches.slice(i, i + 3);
      context.rect(...board.project(camera, x - 0.5, y - 0.5), length * camera.scale, camera.scale);
    }
    context.fill();
  };
  for (let unit = 0; tape.has("grounds") && unit < tape.run.units.length; ++unit) {
    for (const effect of tape.entries("grounds", unit))
      tint(Object.values(effect).slice(0, 5).join(" "), 0.3);
  }
  for (const blast of tape.run.blasts) tint(blast.area, glowOf(tape, blast));
  context.globalAlpha = 1;
}

/**
 * Draws a bar under each caster, which is full when the skill lands. In a channel the bar empties
 * again, and a beam goes to the aim.
 * @param {Board} board
 * @param {View} camera
 * @param {number} radius
 */
export function drawCasts(board, camera, radius) {
  const { context, tape } = board;
  if (!tape.has("casting")) return;
  for (const unit of board.living) {
    const [cast] = tape.entries("casting", unit);
    const name = tape.run.symbols[cast.skill];
    if (!Object.hasOwn(tape.run.castTicks, name)) continue;
    const { castTicks, channelTicks } = tape.run;
    const channel = Object.hasOwn(channelTicks, name) ? channelTicks[name] : 0;
    const left = channelLeft(tape, cast);
    const done = left || 1 - (cast.lands_at - channel - tape.tick) / (castTicks[name] - channel);
    const [x, y] = board.spot(unit);
    if (left > 0) {
      const isArea = tape.run.blasts.some(
        (blast) => blast.unit === unit && blast.tick === cast.lands_at - castTicks[name],
      );
      const aim =
        cast.target > 0 && !isArea
          ? board.spot(cast.target - 1)
          : board.project(camera, cast["aim.x"], cast["aim.y"]);
      board.stroke(`${colour("yellow")}99`, 4, () => board.line([x, y], aim));
    }
    const top = y + radius * 1.3 + 1;
    context.fillStyle = colour("line");
    context.fillRect(x - radius, top, 2 * radius, 3);
    context.fillStyle = colour("yellow");
    context.fillRect(x - radius, top, 2 * radius * done, 3);
  }
}

/**
 * Each is a short streak. One that is homing has no length, and is where it says that it is from.
 * @param {Board} board
 * @param {View} camera
 */
export function drawProjectiles(board, camera) {
  const { context, tape } = board;
  const fields = ["missiles", "pet.missiles"].filter((field) => tape.has(field));
  if (fields.length === 0) return;
  context.lineCap = "round";
  board.stroke(colour("yellow"), Math.min(Math.max(camera.scale / 4, 3), 6), () => {
    for (let unit = 0; unit < tape.run.units.length; ++unit) {
      for (const missile of fields.flatMap((field) => tape.entries(field, unit))) {
        const flown = Math.min((tape.tick + 1 - missile.fired_at) * missile.speed, missile.length);
        const [tail, head] = [flown - oneTile / 3, flown].map((way) =>
          board.project(
            camera,
            (missile["from.x"] + (way * missile["heading.x"]) / 65536) / oneTile,
            (missile["from.y"] + (way * missile["heading.y"]) / 65536) / oneTile,
          ),
        );
        board.line(tail, [head[0] + 0.1, head[1]]);
      }
    }
  });
  context.lineCap = "butt";
}

import {
  colour,
  figure,
  freshContext,
  legendEntry,
  make,
  seriesColour,
  seriesDash,
} from "./common.js";

/**
 * @typedef {import("./tape.js").Tape} Tape
 * @typedef {Map<string, Float64Array>} Curves By the unit that each is about. Each has a value for
 *   each sample, or NaN.
 * @typedef {{first: number, last: number}} Span
 */

const samples = 360;

/**
 * A unit's life and shield, and its lists of units with a number each, such as hate; by the name of the field.
 * @param {Tape} tape
 * @param {string} name
 * @param {Span} span
 */
function sampleUnit(tape, name, { first, last }) {
  /** @type {Map<string, Curves>} */
  const plots = new Map();
  const unit = tape.units.get(name);
  if (unit === undefined) return plots;
  const lists = tape.run.fields.filter(
    ({ explains, list, parts }) =>
      explains && list && parts[0].kind === "unit" && ["hate", "value"].includes(parts[1]?.name),
  );
  /** @type {(field: string, curve: string, sample: number, value: number) => void} */
  const note = (field, curve, sample, value) => {
    const curves = plots.get(field) ?? new Map();
    const values = curves.get(curve) ?? new Float64Array(samples).fill(NaN);
    if (!(values[sample] > value)) values[sample] = value;
    plots.set(field, curves.set(curve, values));
  };
  const now = tape.tick;
  for (let sample = 0; sample < samples; ++sample) {
    const tick = first + Math.round((sample * (last - first)) / (samples - 1));
    if (tick > tape.run.last) break;
    tape.seek(tick);
    note("hp", "", sample, tape.plain("hp")[unit]);
    if (tape.run.units[unit].fullShield > 0) note("shield", "", sample, tape.plain("shield")[unit]);
    for (const { name: field, parts } of lists) {
      for (const entry of tape.entries(field, unit).filter((slot) => slot[parts[0].name] > 0))
        note(field, tape.run.units[entry[parts[0].name] - 1].name, sample, entry[parts[1].name]);
    }
  }
  tape.seek(now);
  return plots;
}

/**
 * @param {CanvasRenderingContext2D} context
 * @param {number} index
 * @param {number[][]} points
 */
function traceCurve(context, index, points) {
  Object.assign(context, { strokeStyle: seriesColour(index), lineWidth: 1.75 });
  context.setLineDash(seriesDash(index));
  context.beginPath();
  points.forEach(([x, y], i) =>
    context[Number.isNaN(points[i - 1]?.[1]) ? "moveTo" : "lineTo"](x, y),
  );
  context.stroke();
}

/** One field over time, with a plot for each replay. The plots share their scales and colours. */
class Plots {
  /**
   * @param {string} field
   * @param {{name: string, curves: Curves}[]} sides
   * @param {Span} span
   */
  constructor(field, sides, span) {
    this.span = span;
    /** @param {string} name */
    const known = (name) =>
      sides
        .flatMap(({ curves }) => [...(curves.get(name) ?? [])])
        .filter((value) => !Number.isNaN(value));
    const peaks = new Map(
      sides
        .flatMap(({ curves }) => [...curves.keys()])
        .map((name) => [name, Math.max(...known(name))]),
    );
    this.names = [...peaks]
      .sort((a, b) => b[1] - a[1])
      .slice(0, 6)
      .map(([name]) => name);
    const all = this.names.flatMap(known);
    this.low = ["hp", "shield"].includes(field) ? 0 : Math.min(...all);
    this.high = Math.max(...all);
    this.sides = sides.map(({ name, curves }) => ({
      curves,
      label: make("p", { className: "faint", hidden: !name }, name),
      canvas: make("canvas", {
        className: "history",
        role: "img",
        ariaLabel: `${field} over time ${name}`,
      }),
    }));
    const legend = this.names.filter(Boolean).map((name, i) =>
      legendEntry(name, (context) =>
        traceCurve(context, i, [
          [0, 7],
          [20, 7],
        ]),
      ),
    );
    this.element = make(
      "div",
      {},
      make("h2", {}, `${field}, ticks ${span.first} to ${span.last}`),
      ...this.sides.flatMap(({ label, canvas }) => [label, canvas]),
      make("div", { className: "legend" }, ...legend),
    );
  }

  /** @param {number} now */
  draw(now) {
    const { first, last } = this.span;
    for (const { curves, canvas } of this.sides) {
      const context = freshContext(canvas);
      const { clientWidth: width, clientHeight: height } = canvas;
      const left = context.measureText(figure(this.high)).width + 6;
      for (const [index, name] of this.names.entries()) {
        const points = [...(curves.get(name) ?? [])].map((value, i) => [
          left + (i * (width - left)) / (samples - 1),
          height - 2 - ((value - this.low) / (this.high - this.low || 1)) * (height - 6),
        ]);
        traceCurve(context, index, points);
      }
      context.fillStyle = colour("faint");
      context.fillText(figure(this.high), 0, 11);
      context.fillText(figure(this.low), 0, height - 2);
      context.fillRect(
        left + ((now - first) / Math.max(last - first, 1)) * (width - left - 1),
        0,
        1,
        height,
      );
    }
  }
}

/**
 * @param {Tape[]} tapes
 * @param {string} unit
 * @param {Span} span
 */
export function plotsOf(tapes, unit, span) {
  const sampled = tapes.map((tape) => sampleUnit(tape, unit, span));
  return [...new Set(sampled.flatMap((plots) => [...plots.keys()]))].map(
    (field) =>
      new Plots(
        field,
        tapes.map((tape, i) => ({
          name: tape.run.name,
          curves: sampled[i].get(field) ?? new Map(),
        })),
        span,
      ),
  );
}

import { holdsDatum, readDatum } from "./datum.js";

/**
 * @typedef {import("./tape.js").Tape} Tape
 * @typedef {{first: number, last: number}} Span
 * @typedef {{low: Float64Array, high: Float64Array}} Curve The least and the greatest value in each
 *   slice of the span, so that a spike of one tick shows. NaN is no value.
 */

export const slices = 360;

/**
 * @param {import("./datum.js").Datum} datum
 * @param {string} path
 * @returns {[string, number][]}
 */
function numbersInDatum({ number, items }, path) {
  if (number !== undefined) return [[path, number]];
  return (items ?? []).flatMap(([key, item]) =>
    numbersInDatum(item, path ? `${path}.${key}` : key),
  );
}

/** @param {import("./tape.js").Part} part */
const isNumeric = (part) => ["number", "real", "distance"].includes(part.kind);

/**
 * The numbers that a unit's field holds now, by name. A single number has the name "". A list
 * counts if it gives one amount for each unit, state or skill, as a hate list does.
 * @param {Tape} tape
 * @param {number} index The field's.
 * @param {number} unit
 * @returns {Map<string, number>}
 */
export function numbersOf(tape, index, unit) {
  const field = tape.run.fields[index];
  const { name, list, parts } = field;
  /** @returns {[string, number][]} */
  const read = () => {
    if (holdsDatum(field)) {
      const numbers = numbersInDatum(readDatum(tape, index, unit), "");
      if (name !== "position") return numbers;
      return numbers.map(([place, value]) => ["xyz"[Number(place) - 1] ?? place, value]);
    }
    const numeric = parts.filter(isNumeric);
    if (numeric.length === 0) return [];
    const entries = tape.entries(name, unit);
    /** @type {(entry: Record<string, number>, part: import("./tape.js").Part) => number} */
    const amount = (entry, part) => Number(tape.meaning(part, entry[part.name]));
    if (!list) return numeric.map((part) => [part.name, amount(entries[0], part)]);
    if (numeric.length > 1 && !["hate", "value"].includes(numeric[0].name)) return [];
    return entries.flatMap((entry, i) => {
      const key = isNumeric(parts[0]) ? i + 1 : tape.meaning(parts[0], entry[parts[0].name]);
      return key === null ? [] : [[String(key), amount(entry, numeric[0])]];
    });
  };
  return new Map(read().filter(([, value]) => Number.isFinite(value)));
}

/** The numbers of one field of one unit, over all the ticks of one replay. */
export class Series {
  /** @param {Span} span */
  constructor(span) {
    this.span = span;
    /** @type {Map<string, Curve>} */
    this.curves = new Map();
    /** @type {number[]} The ticks in which any of the numbers changes, comes or goes. */
    this.changes = [];
    /** @type {Map<string, number>} */
    this.numbers = new Map();
    /** The tick since which they have held. */
    this.since = -1;
  }

  /**
   * @param {number} tick
   * @param {Map<string, number>} numbers
   */
  note(tick, numbers) {
    const old = this.numbers;
    if (this.since >= 0) {
      const isSame = [...numbers].every(([name, value]) => old.get(name) === value);
      if (isSame && numbers.size === old.size) return;
      this.changes.push(tick);
      this.holdUntil(tick);
    }
    [this.numbers, this.since] = [numbers, tick];
  }

  /** Puts the latest numbers on the curves, up to a tick that they don't reach. @param {number} end */
  holdUntil(end) {
    const mostCurves = 500;
    const { first, last } = this.span;
    if (end <= first) return;
    const [from, to] = [this.since, end].map(
      (tick) => (Math.max(tick - first, 0) * slices) / (last - first + 1),
    );
    for (const [name, value] of this.numbers) {
      if (!this.curves.has(name) && this.curves.size >= mostCurves) continue;
      const blank = () => new Float64Array(slices).fill(NaN);
      const curve = this.curves.get(name) ?? { low: blank(), high: blank() };
      this.curves.set(name, curve);
      for (let slice = Math.floor(from); slice < to; ++slice) {
        if (!(curve.low[slice] < value)) curve.low[slice] = value;
        if (!(curve.high[slice] > value)) curve.high[slice] = value;
      }
    }
  }
}

/**
 * Each of a unit's fields that ever holds a number, by name.
 * @param {Tape} tape
 * @param {string} name
 * @param {Span} span
 */
export function historyOf(tape, name, span) {
  const picked = tape.units.get(name);
  const all = tape.run.fields.map(() => new Series(span));
  if (picked !== undefined)
    tape.scan(picked, (field) => all[field].note(tape.tick, numbersOf(tape, field, picked)));
  for (const series of all) series.holdUntil(tape.run.last + 1);
  return new Map(
    all.flatMap((series, i) => (series.curves.size > 0 ? [[tape.run.fields[i].name, series]] : [])),
  );
}

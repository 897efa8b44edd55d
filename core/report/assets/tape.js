import { countUpTo } from "./common.js";
import { holdsDatum, readDatum } from "./datum.js";
import { Numbers } from "./numbers.js";

/**
 * @typedef {{name: string, kind: string, choices: string[]}} Part
 * @typedef {{name: string, behaviour: boolean, list: boolean, explains: boolean, parts: Part[]}} Field
 * @typedef {{name: string, argument: string, type: string, model: string, side: string, alone: boolean,
 *   standIn: boolean, role: string, master: string, fullLife: number, fullShield: number}} Unit An item
 *   has no side. A fighter in a free-for-all is `alone`, and is its own side. A stand-in is the unit
 *   of a spawn with `count = 0`, and never enters. A full life of 0 is unknown.
 * @typedef {{name: string, explain: string, seed: string, tickMs: number, winner: string, ending: string,
 *   failure: string, length: number, first: number, last: number, traced: boolean, wholeMinds: boolean, frags: boolean,
 *   map: {width: number, height: number, runs: string}, symbols: string[],
 *   fields: Field[], units: Unit[], tape: string, castTicks: Record<string, number>, stacking: string[],
 *   up: number, inputs: {tick: number, text: string}[], channelTicks: Record<string, number>, controls: Record<string, string>,
 *   areas: Record<string, {hostile: boolean, stretches: number[]} | undefined>,
 *   blasts: {tick: number, unit: number, area: string}[], phases: {tick: number, text: string}[],
 *   anomalies: {tick: number, until: number, unit: string, kind: string}[],
 *   falls: number[][], thoughts: {last: number, texts: string[], tape: string} | null, untold: string}} Run
 * @typedef {{tick: number, kind: string, unit: number, target: number, detail: string, reason: string,
 *   value: number, digits: string}} Happening Units count from 0, and -1 is none. See `Numbers` for `digits`.
 * @typedef {(field: number, unit: number) => void} OnChange Called after a tick, for each field of a
 *   unit that has changed in it.
 * @typedef {Float64Array | number[][]} Column All units' words, or for a list, each unit's.
 */

export const oneTile = 4096;

/** One replay, standing after one of its ticks. */
export class Tape {
  /** @param {Run} run */
  constructor(run) {
    this.run = run;
    this.numbers = new Numbers(run.tape);
    this.fields = new Map(run.fields.map((field, i) => [field.name, i]));
    /** All but the stand-ins. */
    this.units = new Map(run.units.flatMap((unit, i) => (unit.standIn ? [] : [[unit.name, i]])));
    this.tick = run.first - 1;
    /** @type {Column[]} */
    this.columns = run.fields.map((field) =>
      field.list
        ? run.units.map(() => [])
        : new Float64Array(run.units.length * field.parts.length),
    );
    /** @type {Map<string, string>} The words that `columns` has only rounded, by "field unit index". */
    this.digits = new Map();
    /** @type {{tick: number, at: number, columns: Column[], digits: Map<string, string>}[]} */
    this.keyframes = [];
    /** @type {number[]} For each event of the replay, where it is in `numbers`. */
    this.eventPlaces = [];
    /** @type {number[]} For each event, its tick. */
    this.eventTicks = [];
    this.surveyed = run.first - 1;
    /** @type {Map<string, {tick: number, column: Float64Array}>} See `derived`. */
    this.derivedColumns = new Map();
    /** @type {Happening[]} See implied.js. */
    this.implied = [];
  }

  /**
   * Plays it through once, which must come first, so that `seek` has keyframes.
   * @param {() => void} visit Called after each tick.
   * @param {OnChange} [onChange]
   */
  survey(visit, onChange) {
    const words = this.columns.reduce((sum, column) => sum + column.length, 0);
    const interval = Math.max(
      50,
      Math.ceil((this.run.last - this.run.first) * Math.max(words / 2e7, 1e-3)),
    );
    while (this.tick < this.run.last) {
      this.stepAndTell(onChange);
      if ((this.tick - this.run.first) % interval === 0) {
        this.keyframes.push({
          tick: this.tick,
          at: this.numbers.at,
          columns: this.columns.map((column) => column.slice()),
          digits: new Map(this.digits),
        });
      }
      visit();
    }
  }

  /**
   * Plays it through for one unit, and returns to the present. In the first tick all fields count
   * as changed.
   * @param {number} unit
   * @param {(field: number) => void} onChange
   */
  scan(unit, onChange) {
    const { tick: now, run } = this;
    this.seek(run.first);
    for (const field of run.fields.keys()) onChange(field);
    while (this.tick < run.last)
      this.stepAndTell((field, changed) => changed === unit && onChange(field));
    this.seek(now);
  }

  /** @param {OnChange} [onChange] */
  stepAndTell(onChange) {
    if (!onChange) return this.step();
    /** @type {number[]} */
    const changed = [];
    this.step(changed);
    for (let i = 0; i < changed.length; i += 2) onChange(changed[i], changed[i + 1]);
  }

  /** @param {number} wanted */
  seek(wanted) {
    const tick = Math.min(Math.max(wanted, this.run.first), this.run.last);
    const keyframe = this.keyframes.reduce((best, next) => (next.tick <= tick ? next : best));
    if (tick < this.tick || keyframe.tick > this.tick) {
      this.columns = keyframe.columns.map((column) => column.slice());
      this.digits = new Map(keyframe.digits);
      this.tick = keyframe.tick;
      this.numbers.at = keyframe.at;
    }
    while (this.tick < tick) this.step();
  }

  /**
   * Reads the next word, and keeps its digits if it has too many.
   * @param {number} field
   * @param {number} unit
   * @param {number} index
   */
  word(field, unit, index) {
    const word = this.numbers.signed();
    const { digits } = this.numbers;
    if (digits) this.digits.set(`${field} ${unit} ${index}`, digits);
    else if (this.digits.size > 0) this.digits.delete(`${field} ${unit} ${index}`);
    return word;
  }

  /** @param {number[]} [changed] Gets the field and the unit of each change. */
  step(changed) {
    const { numbers } = this;
    for (let changes = numbers.unsigned(); changes > 0; --changes) {
      const field = numbers.unsigned();
      const unit = numbers.unsigned();
      changed?.push(field, unit);
      const { parts } = this.run.fields[field];
      const column = this.columns[field];
      if (Array.isArray(column)) {
        const words = [];
        for (let i = 0, count = numbers.unsigned(); i < count; ++i) {
          words.push(
            parts[i % parts.length].kind === "real" ? numbers.real() : this.word(field, unit, i),
          );
        }
        column[unit] = words;
        continue;
      }
      for (let i = 0, at = unit * parts.length; i < parts.length; ++i, ++at) {
        const { kind } = parts[i];
        column[at] =
          kind === "real"
            ? numbers.real()
            : this.word(field, unit, i) + (kind === "distance" ? column[at] : 0);
      }
    }
    const isNew = ++this.tick > this.surveyed;
    if (isNew) this.surveyed = this.tick;
    for (let events = numbers.unsigned(); events > 0; --events) {
      if (isNew) {
        this.eventPlaces.push(numbers.at);
        this.eventTicks.push(this.tick);
      }
      for (let words = 6; words > 0; --words) numbers.unsigned();
    }
  }

  /**
   * @param {number} index Among all of the replay's.
   * @returns {Happening}
   */
  event(index) {
    const { numbers } = this;
    const { symbols } = this.run;
    const resume = numbers.at;
    numbers.at = this.eventPlaces[index];
    const event = {
      tick: this.eventTicks[index],
      kind: symbols[numbers.unsigned()],
      unit: numbers.unsigned() - 1,
      target: numbers.unsigned() - 1,
      detail: symbols[numbers.unsigned()],
      reason: symbols[numbers.unsigned()],
      value: numbers.signed(),
      digits: numbers.digits,
    };
    numbers.at = resume;
    // core/replay/traced.hpp has how a trace's decimals are kept.
    if (this.run.traced && Math.abs(event.value) >= 2 ** 52) {
      event.value = new Float64Array(
        BigInt64Array.of(BigInt(event.digits || event.value)).buffer,
      )[0];
      event.digits = Number.isFinite(event.value) ? "" : String(event.value);
      if (event.digits) event.value = 0;
    }
    return event;
  }

  /** How many events have happened by the end of a tick. @param {number} tick */
  eventsBy(tick) {
    return countUpTo(this.eventTicks, tick);
  }

  /** Those of the ticks from `first` to `last`. @param {number} first */
  events(first, last = first) {
    const start = this.eventsBy(first - 1);
    return Array.from({ length: this.eventsBy(last) - start }, (_, i) => this.event(start + i));
  }

  /** Whether it has one of the engine's own fields. A trace's may mean anything. @param {string} name */
  has(name) {
    return !this.run.traced && this.fields.has(name);
  }

  /**
   * A trace's position, life or target, as the engine would have it. A missing position is NaN.
   * @param {string} name
   */
  derived(name) {
    const known = this.derivedColumns.get(name);
    if (known?.tick === this.tick) return known.column;
    const isPosition = name === "position";
    const column = new Float64Array(this.run.units.length * (isPosition ? 2 : 1));
    if (isPosition) column.fill(NaN);
    const kinds = this.run.fields[this.fields.get(name) ?? -1]?.parts[0].choices;
    for (let unit = 0; kinds && unit < this.run.units.length; ++unit) {
      const entries = this.entries(name, unit);
      const numbers = entries.flatMap((entry) => {
        const kind = kinds[entry.datum];
        // A NaN or an infinity is a text, and keeps its place in a list. A map's texts are its keys.
        if (kind === "text") return kinds[entries[0].datum] === "map" ? [] : [NaN];
        return /integer|decimal|unit/.test(kind) ? [entry.number + entry.decimal + entry.unit] : [];
      });
      if (!isPosition) {
        column[unit] = numbers[0] || 0;
        continue;
      }
      if (numbers.length > 2) numbers.splice(this.run.up, 1);
      const [x, y] = numbers;
      if (Number.isFinite(x + y)) column.set([x * oneTile, y * oneTile], 2 * unit);
    }
    this.derivedColumns.set(name, { tick: this.tick, column });
    return column;
  }

  /** The words of a field that is no list, for all units. @param {string} name */
  plain(name) {
    if (this.run.traced) return this.derived(name);
    const column = this.columns[this.fields.get(name) ?? -1];
    return column instanceof Float64Array ? column : new Float64Array(2 * this.run.units.length);
  }

  /**
   * @param {number} field
   * @param {number} unit
   * @returns {ArrayLike<number>}
   */
  words(field, unit) {
    const column = this.columns[field];
    const width = this.run.fields[field].parts.length;
    return Array.isArray(column) ? column[unit] : column.subarray(unit * width, (unit + 1) * width);
  }

  /**
   * Each entry of a field, by the names of its parts.
   * @param {string} name
   * @param {number} unit
   */
  entries(name, unit) {
    const field = this.fields.get(name);
    /** @type {Record<string, number>[]} */
    const entries = [];
    if (field === undefined) return entries;
    const { parts } = this.run.fields[field];
    const words = this.words(field, unit);
    for (let at = 0; at < words.length; at += parts.length) {
      entries.push(Object.fromEntries(parts.map((part, i) => [part.name, words[at + i]])));
    }
    return entries;
  }

  /**
   * As `inspect` gives it.
   * @param {Part} part
   * @param {number} word
   */
  meaning(part, word) {
    if (part.kind === "flag") return word !== 0;
    if (part.kind === "distance")
      return (Math.sign(word) * Math.round((Math.abs(word) * 1e4) / oneTile)) / 1e4;
    if (part.kind === "unit") return word === 0 ? null : this.run.units[word - 1].name;
    if (part.kind === "symbol") return this.run.symbols[word] || null;
    return part.kind === "choice" ? part.choices[word] : word;
  }

  /**
   * A field in words. Free slots of a list are left out.
   * @param {string} name
   * @param {number} unit
   */
  text(name, unit) {
    const number = this.fields.get(name) ?? -1;
    const field = this.run.fields[number];
    if (!field) return "";
    if (holdsDatum(field)) return readDatum(this, number, unit).text;
    const pair = field.parts.map((part) => part.name).join() === "x,y";
    const entries = this.entries(name, unit).map((entry, at) =>
      field.parts.map(
        (part, i) =>
          this.digits.get(`${number} ${unit} ${at * field.parts.length + i}`) ??
          this.meaning(part, entry[part.name]),
      ),
    );
    const texts = entries
      .filter((values) => !field.list || values[0] !== null)
      .map((values) => {
        if (pair || values.length === 1)
          return values.map((value) => String(value ?? "none")).join(", ");
        return values
          .flatMap((value, i) => {
            const label = field.parts[i].name;
            if (label.endsWith(".x")) return [`${label.slice(0, -2)} ${value},`];
            if (typeof value === "boolean") return value ? [] : [`(not ${label})`];
            return [
              i === 0 || values.length === 2 || /^value$|\.y$/.test(label)
                ? String(value ?? "none")
                : `${label} ${String(value ?? "none")}`,
            ];
          })
          .join(" ");
      });
    return texts.join("\n") || "none";
  }

  /** Puts the replay's name before a text, if there are two replays. @param {string} text */
  named(text) {
    return [this.run.name, text].filter(Boolean).join(" · ");
  }

  /** Whether a trace's unit is dead by an event. See core/report/falls.hpp. @param {number} unit */
  hasFallen(unit, tick = this.tick) {
    return countUpTo(this.run.falls[unit] ?? [], tick) % 2 === 1;
  }

  /** Whether it is on the map, alive or as a corpse. @param {number} unit */
  isPlaced(unit) {
    return (
      ["alive", "dead"].includes(this.status(unit)) &&
      !Number.isNaN(this.plain("position")[2 * unit])
    );
  }

  /** @param {number} unit */
  status(unit) {
    const field = this.fields.get("status");
    if (this.run.traced) {
      const status = this.text("status", unit);
      if (status === "none") return "absent";
      if (/^(dead|gone|left|absent)$/.test(status)) return status;
      return this.hasFallen(unit) ? "dead" : "alive";
    }
    return field === undefined
      ? "alive"
      : this.run.fields[field].parts[0].choices[this.plain("status")[unit]];
  }
}

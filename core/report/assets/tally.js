/** @typedef {"dealt" | "healed" | "taken" | "absorbed"} Meter */

/**
 * A trace's `drain` may mean anything.
 * @param {import("./tape.js").Run} run
 * @param {import("./tape.js").Happening} event
 */
export function isDamage(run, { kind }) {
  return kind === "hit" || (kind === "drain" && !run.traced);
}

/** What the units of one replay have done, from the page's first tick to the present. */
export class Tally {
  /** @param {import("./tape.js").Tape} tape One that has been surveyed. */
  constructor(tape) {
    this.tape = tape;
    this.counted = 0;
    const zeros = () => new Float64Array(tape.run.units.length);
    this.totals = {
      dealt: zeros(),
      healed: zeros(),
      taken: zeros(),
      absorbed: zeros(),
      kills: zeros(),
      frags: zeros(),
      deaths: zeros(),
    };
    /** @type {Record<Meter, Map<string, Float64Array>>} For each skill, each unit's amount. */
    this.skills = { dealt: new Map(), healed: new Map(), taken: new Map(), absorbed: new Map() };
  }

  /** Counts up to the tape's tick. */
  update() {
    const due = this.tape.eventsBy(this.tape.tick);
    if (due < this.counted) {
      this.counted = 0;
      for (const column of Object.values(this.totals)) column.fill(0);
      for (const skills of Object.values(this.skills)) skills.clear();
    }
    for (; this.counted < due; ++this.counted) this.count(this.tape.event(this.counted));
  }

  /** As the engine's metrics count. @param {import("./tape.js").Happening} event */
  count(event) {
    const { kind, unit, target, detail } = event;
    const { run } = this.tape;
    const value = Math.abs(event.value);
    if (isDamage(run, event)) {
      this.add("dealt", unit, detail, value);
      this.add("taken", target, detail, value);
    } else if (kind === "absorb" && !run.traced) {
      this.add("absorbed", target, detail || "shield", value);
    } else if (kind === "heal") {
      this.add("healed", unit, detail, value);
    } else if (kind === "death") {
      ++this.totals.deaths[unit];
      if (target < 0) return;
      ++this.totals.kills[target];
      this.totals.frags[target] += target === unit ? -1 : 1;
    }
  }

  /**
   * @param {Meter} meter
   * @param {number} unit
   * @param {string} skill
   * @param {number} amount
   */
  add(meter, unit, skill, amount) {
    if (unit < 0) return;
    this.totals[meter][unit] += amount;
    const column = this.skills[meter].get(skill) ?? new Float64Array(this.tape.run.units.length);
    column[unit] += amount;
    this.skills[meter].set(skill, column);
  }
}

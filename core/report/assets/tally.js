/** @typedef {"dealt" | "healed" | "taken" | "absorbed"} Meter */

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
  count({ kind, unit, target, detail, value }) {
    if (kind === "hit" || kind === "drain") {
      this.add("dealt", unit, detail, value);
      this.add("taken", target, detail, value);
    } else if (kind === "absorb") {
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

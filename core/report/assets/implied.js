/**
 * Finds what a trace tells only through its fields: each change of a unit's `target`, and each death
 * that shows in its `status` but has no event.
 */
export class ImpliedEvents {
  /** @param {import("./tape.js").Tape} tape */
  constructor(tape) {
    this.tape = tape;
    /** @type {import("./tape.js").Happening[]} */
    this.events = [];
    /** @type {Map<number, number>} The tick since which each unit's status has been "dead". */
    this.deadSince = new Map();
  }

  /**
   * For each change, while the tape is surveyed.
   * @param {number} field
   * @param {number} unit
   */
  see(field, unit) {
    const { tape } = this;
    const { first, fields } = tape.run;
    // What holds in the first tick of a part of a replay may be older.
    if (tape.tick === first && first > 0) return;
    if (fields[field].name === "target") {
      this.add("target", tape.tick, unit, (tape.entries("target", unit)[0]?.unit ?? 0) - 1);
    } else if (fields[field].name === "status") {
      this.settle(unit, tape.tick - 1);
      if (tape.tick > 0 && tape.text("status", unit) === "dead")
        this.deadSince.set(unit, tape.tick);
    }
  }

  /** Gives them all, in order of tick. */
  finish() {
    for (const unit of [...this.deadSince.keys()]) this.settle(unit, this.tape.run.last);
    return this.events.sort((a, b) => a.tick - b.tick);
  }

  /**
   * Ends a time of being dead. Its event, if it has one, may have come some ticks after the status.
   * @param {number} unit
   * @param {number} until
   */
  settle(unit, until) {
    const { tape } = this;
    const since = this.deadSince.get(unit);
    this.deadSince.delete(unit);
    if (since !== undefined && !tape.hasFallen(unit, since) && !tape.hasFallen(unit, until))
      this.add("death", since, unit, -1);
  }

  /**
   * @param {string} kind
   * @param {number} tick
   * @param {number} unit
   * @param {number} target
   */
  add(kind, tick, unit, target) {
    this.events.push({ tick, kind, unit, target, detail: "", reason: "", value: 0, digits: "" });
  }
}

import { byId, countUpTo } from "./common.js";
import { historyOf, numbersOf } from "./history.js";
import { Plot } from "./plot.js";
import { setText } from "./tables.js";

/** @typedef {import("./tape.js").Tape} Tape */

const mostPlots = 24;

/**
 * How the numbers of a field change in one tick, as sentences.
 * @param {Tape} tape
 * @param {string} field
 * @param {string} name The unit's.
 * @param {number} tick
 */
function tellChange(tape, field, name, tick) {
  const [before, after] = [tick - 1, tick].map((when) => {
    tape.seek(when);
    return numbersOf(tape, tape.fields.get(field) ?? 0, tape.units.get(name) ?? 0);
  });
  return [...new Set([...before.keys(), ...after.keys()])]
    .filter((key) => before.get(key) !== after.get(key))
    .map(
      (key) =>
        `${name}'s ${field}${key && ` (${key})`} changes from ${before.get(key) ?? "none"} to ${after.get(key) ?? "none"}.`,
    )
    .join(" ");
}

/** A plot for each of the picked unit's fields that holds numbers. */
export class PlotsPanel {
  /**
   * @param {Tape[]} tapes
   * @param {import("./history.js").Span} span
   * @param {(tick: number | null, notice: string) => void} announce With null, it stays where it is.
   */
  constructor(tapes, span, announce) {
    this.tapes = tapes;
    this.span = span;
    this.announce = announce;
    this.now = span.first;
    this.name = "";
    /** @type {ReturnType<typeof historyOf>[]} For each replay. */
    this.histories = [];
    /** @type {Plot[]} */
    this.plots = [];
    this.search = byId("plots-text", HTMLInputElement);
    this.search.addEventListener("input", () => this.list());
    this.remark = byId("plots-remark", HTMLElement);
    this.plotted = byId("plots", HTMLElement);
    let width = 0;
    new ResizeObserver(() => {
      if (this.plotted.clientWidth === width) return;
      width = this.plotted.clientWidth;
      for (const plot of this.plots) plot.paint();
    }).observe(this.plotted);
  }

  /** The names of the fields, the most telling first. Those that are always 0 are unused. */
  fields() {
    /** @type {Map<string, number>} */
    const ranks = new Map();
    for (const [i, { run }] of this.tapes.entries()) {
      for (const { name, explains, behaviour, list, parts } of run.fields) {
        const series = this.histories[i]?.get(name);
        if (!series) continue;
        const isStill = series.changes.length === 0;
        const isUnused = isStill && [...series.numbers.values()].every((value) => value === 0);
        if (isUnused && !run.traced && !explains) continue;
        const isCompound = name === "position" || (!list && parts.length > 1);
        const own = isCompound ? 4 : explains ? 2 : behaviour ? 3 : 5;
        const rank = name === "hp" ? 0 : isStill ? 6 : name === "shield" ? 1 : own;
        ranks.set(name, Math.min(rank, ranks.get(name) ?? rank));
      }
    }
    return [...ranks].sort((a, b) => a[1] - b[1]).map(([name]) => name);
  }

  /** Makes the plots anew. */
  list() {
    const sought = this.search.value.trim().toLowerCase();
    const fields = this.fields().filter((field) => field.toLowerCase().includes(sought));
    this.plots = fields.slice(0, mostPlots).map(
      (field) =>
        new Plot(
          field,
          this.tapes.map(({ run }, i) => ({
            name: run.name,
            series: this.histories[i].get(field),
          })),
          (back) => this.goToChange(field, back),
        ),
    );
    this.plotted.replaceChildren(...this.plots.map((plot) => plot.element));
    for (const plot of this.plots) plot.paint();
    const ticks = `Ticks ${this.span.first} to ${this.span.last}`;
    const some = fields.length > mostPlots ? `, ${mostPlots} of ${fields.length} fields` : "";
    const lack = this.name ? "No such field holds a number." : "Pick a unit.";
    setText(this.remark, fields.length > 0 ? ticks + some : lack);
  }

  /**
   * @param {string} field
   * @param {boolean} back
   */
  goToChange(field, back) {
    const { now, name } = this;
    const nearest = this.histories.map((history) => {
      const changes = history.get(field)?.changes ?? [];
      return changes[back ? countUpTo(changes, now - 1) - 1 : countUpTo(changes, now)];
    });
    const ticks = nearest.filter((tick) => tick >= this.span.first);
    if (ticks.length === 0)
      return this.announce(null, `${name}'s ${field} has no ${back ? "earlier" : "later"} change.`);
    const tick = back ? Math.max(...ticks) : Math.min(...ticks);
    const lines = this.tapes
      .filter((_, i) => nearest[i] === tick)
      .map((tape) => tape.named(tellChange(tape, field, name, tick)));
    this.announce(tick, lines.join("\n"));
  }

  /** @param {string} name The picked unit's. */
  draw(name) {
    const { first, last } = this.span;
    if (name !== this.name) {
      this.name = name;
      this.histories = this.tapes.map((tape) => historyOf(tape, name, this.span));
      this.list();
    }
    this.plotted.style.setProperty("--now", String((this.now - first + 0.5) / (last - first + 1)));
  }
}

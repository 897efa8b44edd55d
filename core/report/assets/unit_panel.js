import { fillMoments, filtered } from "./combat_log.js";
import { countUpTo, make } from "./common.js";
import { plotsOf } from "./history.js";
import { fillRows, headOf } from "./tables.js";
import { Why } from "./why.js";

/** The picked unit's state, mind, reasons and story. */
export class UnitPanel {
  /**
   * @param {import("./tape.js").Tape[]} tapes
   * @param {import("./history.js").Span} span
   * @param {(tick: number) => void} jump
   */
  constructor(tapes, span, jump) {
    this.tapes = tapes;
    this.span = span;
    this.jump = jump;
    this.name = "";
    /** @type {ReturnType<typeof plotsOf>} */
    this.plots = [];
    this.whys = tapes.map((tape) => new Why(tape));
    this.stories = tapes.map((tape) => ({
      tape,
      list: make("div", { className: "moments" }),
      events: /** @type {number[]} */ ([]),
    }));
    this.state = make("tbody");
    this.rest = make("tbody");
    this.plotted = make("div");
    const head = () =>
      tapes.length > 1 ? [headOf(["", ...tapes.map((tape) => tape.run.name)])] : [];
    this.hint = make(
      "p",
      { className: "faint" },
      "Click a unit to see why it acts as it does. Drag to pan, and scroll to zoom.",
    );
    this.content = make(
      "div",
      {},
      make("table", { id: "state", className: "fields" }, ...head(), this.state),
      ...this.whys.map((why) => why.element),
      this.plotted,
      ...this.stories.flatMap(({ tape, list }) => [
        make("h2", {}, ["Latest events", tape.run.name].filter(Boolean).join(", in ")),
        list,
      ]),
      make(
        "details",
        {},
        make("summary", { className: "faint" }, "The rest of its mind"),
        make("table", { className: "fields" }, ...head(), this.rest),
      ),
    );
    this.element = make("div", {}, this.hint, this.content);
  }

  /** @param {string} name */
  select(name) {
    this.name = name;
    this.hint.hidden = name !== "";
    this.content.hidden = name === "";
    this.plots = plotsOf(this.tapes, name, this.span);
    this.plotted.replaceChildren(...this.plots.map((plots) => plots.element));
    for (const story of this.stories)
      story.events = name ? filtered(story.tape, { kind: "", unit: name, text: "" }) : [];
  }

  /** @param {number} now */
  draw(now) {
    if (!this.name) return;
    this.drawFields();
    for (const why of this.whys) why.draw(this.name);
    for (const plots of this.plots) plots.draw(now);
    for (const { tape, list, events } of this.stories) {
      const past = countUpTo(events, tape.eventsBy(tape.tick) - 1);
      fillMoments(list, tape, events.slice(Math.max(past - 10, 0), past).reverse(), this.jump);
    }
  }

  drawFields() {
    const always = ["reason", "ai_state", "status", "hp", "position", "target", "action"].filter(
      (name) => this.tapes.some((tape) => tape.fields.has(name)),
    );
    const fields = this.tapes.flatMap((tape) => {
      const unit = tape.units.get(this.name);
      return tape.run.fields.filter(
        (_, i) => unit !== undefined && Array.from(tape.words(i, unit)).some((word) => word !== 0),
      );
    });
    const hasShield = this.tapes.some(
      (tape) => tape.run.units[tape.units.get(this.name) ?? -1]?.fullShield > 0,
    );
    if (hasShield) always.splice(always.indexOf("hp") + 1, 0, "shield");
    const main = new Set([
      ...always,
      ...[
        ...fields.filter((field) => field.behaviour),
        ...fields.filter((field) => field.explains),
      ].map((field) => field.name),
    ]);
    this.fill(this.state, [...main]);
    this.fill(this.rest, [
      ...new Set(fields.map((field) => field.name).filter((name) => !main.has(name))),
    ]);
  }

  /**
   * @param {HTMLTableSectionElement} body
   * @param {string[]} names Of fields.
   */
  fill(body, names) {
    const rows = names.map((name) => [
      name,
      ...this.tapes.map((tape) => {
        const unit = tape.units.get(this.name);
        return unit === undefined ? "no such unit" : tape.text(name, unit);
      }),
    ]);
    fillRows(body, rows).forEach((row, i) =>
      row.classList.toggle("differs", rows[i][1] !== rows[i].at(-1)),
    );
  }
}

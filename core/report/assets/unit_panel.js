import { fillMoments, filtered } from "./combat_log.js";
import { countUpTo, make } from "./common.js";
import { fillRows, headOf } from "./tables.js";

/** The picked unit's state, mind and story. */
export class UnitPanel {
  /**
   * @param {import("./tape.js").Tape[]} tapes
   * @param {(tick: number) => void} jump
   */
  constructor(tapes, jump) {
    this.tapes = tapes;
    this.jump = jump;
    this.name = "";
    this.stories = tapes.map((tape) => ({
      tape,
      list: make("div", { className: "moments" }),
      events: /** @type {number[]} */ ([]),
    }));
    this.state = make("tbody");
    this.rest = make("tbody");
    const head = () =>
      tapes.length > 1 ? [headOf(["", ...tapes.map((tape) => tape.run.name)])] : [];
    this.hint = make("p", { className: "faint" }, "Pick a unit.");
    this.content = make(
      "div",
      {},
      make("table", { id: "state", className: "fields" }, ...head(), this.state),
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
    this.select("");
  }

  /** @param {string} name */
  select(name) {
    this.name = name;
    this.hint.hidden = name !== "";
    this.content.hidden = name === "";
    for (const story of this.stories)
      story.events = name ? filtered(story.tape, { kind: "", unit: name, text: "" }) : [];
  }

  /** @param {string} name The picked unit's. */
  draw(name) {
    if (name !== this.name) this.select(name);
    if (!name) return;
    this.drawFields();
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
        if (unit === undefined) return "no such unit";
        const text = tape.text(name, unit);
        const isDeadByEvent = name === "status" && text !== "dead" && tape.status(unit) === "dead";
        return isDeadByEvent ? `dead by an event (the game says ${text})` : text;
      }),
    ]);
    fillRows(body, rows).forEach((row, i) =>
      row.classList.toggle("differs", rows[i][1] !== rows[i].at(-1)),
    );
  }
}

import { make } from "./common.js";
import { fillRows, headOf, setText } from "./tables.js";
import { Thoughts } from "./thoughts.js";
import { TreePath } from "./tree_path.js";

/** The picked unit's latest decision in one replay, or the command that gives it. */
export class Why {
  /** @param {import("./tape.js").Tape} tape */
  constructor(tape) {
    this.tape = tape;
    this.thoughts = new Thoughts(tape.run);
    this.verdict = make("p");
    this.tree = new TreePath();
    this.body = make("tbody");
    this.table = make(
      "table",
      {},
      headOf(["For", "It weighed", "Total", "Terms", "Verdict"]),
      this.body,
    );
    this.notes = make("p", { className: "faint lines" });
    this.command = make("code");
    const heading = make("h2", {}, ["Why", tape.run.name].filter(Boolean).join(", in "));
    this.element = make(
      "div",
      { className: "why" },
      heading,
      this.verdict,
      this.tree.element,
      this.table,
      this.notes,
      this.command,
    );
  }

  /** @param {string} name */
  draw(name) {
    const { tape, thoughts } = this;
    const unit = tape.units.get(name);
    this.element.hidden = unit === undefined;
    if (unit === undefined) return;
    const latest = thoughts.latest(unit, tape.tick);
    // A build may behave as the recording does, but for other reasons. A thought that gives no
    // reason leaves the earlier one in the recording.
    const agrees = !latest?.reason || ["none", latest.reason].includes(tape.text("reason", unit));
    const thought = agrees ? latest : null;
    const isFirst = !latest && tape.run.first === 0 && tape.tick <= thoughts.last;
    const lack =
      tape.tick > thoughts.last ? tape.run.untold : "The page doesn't hold this decision.";
    setText(
      this.verdict,
      thought
        ? `At tick ${thought.tick} it decided: ${thought.reason || "nothing"}`
        : isFirst
          ? "It has made no decision yet."
          : `${lack} To see it:`,
    );
    const weighed = thought?.candidates ?? [];
    this.tree.draw(weighed.filter(({ choice }) => choice === "node"));
    const candidates = weighed.filter(({ choice }) => choice !== "node");
    this.table.hidden = candidates.length === 0;
    fillRows(
      this.body,
      candidates.map(({ choice, name: own, target, total, terms, verdict }) => [
        choice,
        target && target !== own ? `${own} on ${target}` : own,
        total,
        terms,
        verdict,
      ]),
    ).forEach((row, i) => row.classList.toggle("chosen", candidates[i].verdict === "chosen"));
    const seen = thought?.seen.length ? [`It saw ${thought.seen.join(", ")}`] : [];
    setText(
      this.notes,
      [...seen, ...(thought?.rolls ?? []).map((roll) => `It rolled ${roll}`)].join("\n"),
    );
    setText(
      this.command,
      thought || isFirst
        ? ""
        : `${tape.run.explain} --tick ${tape.tick} --unit ${tape.run.units[unit].argument}`,
    );
  }
}

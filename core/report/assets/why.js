import { make } from "./common.js";
import { headOf, keepChildren, setText } from "./tables.js";
import { Thoughts } from "./thoughts.js";
import { TreePath } from "./tree_path.js";

/** @typedef {NonNullable<ReturnType<Thoughts["latest"]>>["candidates"][number]} Candidate */

/** What one replay has to say of a unit's latest decision, but for the table of candidates. */
class Account {
  /** @param {import("./tape.js").Tape} tape */
  constructor(tape) {
    this.tape = tape;
    this.thoughts = new Thoughts(tape.run);
    this.verdict = make("p", { className: "verdict" });
    this.command = make("code");
    this.path = make("p", { className: "chosen" });
    this.tree = new TreePath();
    this.notes = make("p", { className: "faint lines" });
    const { name } = tape.run;
    this.head = make(
      "div",
      {},
      make("strong", { hidden: !name }, name),
      this.verdict,
      this.path,
      this.command,
    );
    this.tail = make("div", {}, this.tree.element, this.notes);
  }

  /**
   * The decision; or if the page lacks it, what to say instead, and perhaps the command that gives it.
   * @param {string} name
   */
  find(name) {
    const { tape, thoughts } = this;
    const { run } = tape;
    const unit = tape.units.get(name);
    if (unit === undefined) return { text: "It is not in this replay." };
    const reason = tape.text("reason", unit);
    if (run.traced)
      return {
        text: ["", "none"].includes(reason)
          ? "The game gives no reason for it now."
          : `The game gives the reason: ${reason}`,
      };
    const latest = thoughts.latest(unit, tape.tick);
    // A build may behave as the recording does, but for other reasons. A thought that gives no
    // reason leaves the earlier one in the recording.
    if (latest && (!latest.reason || ["none", latest.reason].includes(reason)))
      return {
        thought: latest,
        text: latest.reason
          ? `At tick ${latest.tick} it decided: ${latest.reason}`
          : `At tick ${latest.tick} it thought, and gave no new reason.`,
      };
    if (!latest && run.first === 0 && tape.tick <= thoughts.last)
      return { text: "It has made no decision yet." };
    const lack = tape.tick > thoughts.last ? run.untold : "The page doesn't hold this decision.";
    return {
      text: `${lack} To see it:`,
      command: `${run.explain} --tick ${tape.tick} --unit ${run.units[unit].argument}`,
    };
  }

  /** Gives the candidates, which are for the table. @param {string} name */
  draw(name) {
    const { thought, text, command } = this.find(name);
    setText(this.verdict, text);
    setText(this.command, command ?? "");
    const weighed = thought?.candidates ?? [];
    const path = this.tree.draw(weighed.filter(({ choice }) => choice === "node"));
    setText(this.path, path.join(" › "));
    const seen = thought?.seen.length ? [`It saw ${thought.seen.join(", ")}`] : [];
    setText(
      this.notes,
      [...seen, ...(thought?.rolls ?? []).map((roll) => `It rolled ${roll}`)].join("\n"),
    );
    return weighed.filter(({ choice }) => choice !== "node");
  }
}

/**
 * A row for each candidate, with how each replay judged it. Those that decide come first: those
 * that only one replay chose, then the other chosen ones, then those with different verdicts.
 * @param {Candidate[][]} lists One for each replay.
 */
function alignCandidates(lists) {
  /** @type {Map<string, {title: string, judged: (Candidate | undefined)[]}>} */
  const rows = new Map();
  for (const [side, list] of lists.entries()) {
    for (const candidate of list) {
      const { choice, name, target } = candidate;
      const title = `${choice} ${target && target !== name ? `${name} on ${target}` : name}`;
      let key = title;
      while (rows.get(key)?.judged[side]) key += "\n";
      const row = rows.get(key) ?? { title, judged: lists.map(() => undefined) };
      row.judged[side] = candidate;
      rows.set(key, row);
    }
  }
  /** @param {(Candidate | undefined)[]} judged */
  const rank = (judged) => {
    const verdicts = judged.map((candidate) => candidate?.verdict);
    return (verdicts.includes("chosen") ? 0 : 2) + (verdicts[0] === verdicts.at(-1) ? 1 : 0);
  };
  return [...rows.values()].sort((a, b) => rank(a.judged) - rank(b.judged));
}

/** @param {Candidate} candidate */
function termsText({ total, terms }) {
  return [total && `total ${total}`, terms].filter(Boolean).join(", ");
}

/** The picked unit's latest decision. With two replays, the two decisions stand side by side. */
export class Why {
  /**
   * @param {HTMLElement} frame
   * @param {import("./tape.js").Tape[]} tapes
   */
  constructor(frame, tapes) {
    this.frame = frame;
    this.name = "";
    this.accounts = tapes.map((tape) => new Account(tape));
    this.body = make("tbody");
    this.table = make(
      "table",
      {},
      headOf(["It weighed", ...tapes.map((tape) => tape.run.name || "Verdict")]),
      this.body,
    );
    this.hint = make(
      "p",
      { className: "faint" },
      "Click a unit to see why it acts as it does. Drag to pan, and scroll to zoom.",
    );
    this.content = make(
      "div",
      {},
      make("div", { className: "columns" }, ...this.accounts.map(({ head }) => head)),
      this.table,
      make("div", { className: "columns" }, ...this.accounts.map(({ tail }) => tail)),
    );
    frame.append(this.hint, this.content);
    frame.classList.toggle(
      "brief",
      tapes.every(({ run }) => run.traced),
    );
  }

  /** @param {string} name */
  draw(name) {
    if (name !== this.name) this.frame.scrollTop = 0;
    this.name = name;
    this.hint.hidden = name !== "";
    this.content.hidden = name === "";
    if (!name) return;
    const rows = alignCandidates(this.accounts.map((account) => account.draw(name)));
    this.table.hidden = rows.length === 0;
    const elements = keepChildren(this.body, rows.length, () =>
      make(
        "tr",
        {},
        make("th", { scope: "row" }),
        ...this.accounts.map(() => make("td", {}, make("span"), " ", make("small"))),
      ),
    );
    for (const [i, { title, judged }] of rows.entries()) {
      const [heading, ...cells] = elements[i].cells;
      setText(heading, title);
      for (const [side, candidate] of judged.entries()) {
        setText(cells[side].children[0], candidate?.verdict ?? "not weighed");
        setText(cells[side].children[1], candidate ? termsText(candidate) : "");
        cells[side].classList.toggle("chosen", candidate?.verdict === "chosen");
      }
    }
  }
}

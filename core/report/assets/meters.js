import { amountText, colour, figure, make } from "./common.js";
import { headOf, keepChildren, setText } from "./tables.js";

/** @typedef {{name: string, amount: number, hue: string}} Reading */

/** A table of amounts as bars, the largest first. */
class Bars {
  /**
   * @param {string} title
   * @param {((name: string) => void) | null} pick What a click on a name does.
   */
  constructor(title, pick) {
    this.pick = pick;
    this.caption = make("caption");
    this.body = make("tbody");
    this.element = make(
      "table",
      { className: "figures bars" },
      this.caption,
      headOf([title, "Total", "A second", "Share"]),
      this.body,
    );
  }

  /**
   * @param {string} caption
   * @param {Reading[]} readings
   * @param {number} seconds
   */
  draw(caption, readings, seconds) {
    const ranked = readings
      .filter((reading) => reading.amount !== 0)
      .sort((a, b) => b.amount - a.amount);
    const shown = ranked.slice(0, 30);
    const whole = ranked.reduce((sum, reading) => sum + reading.amount, 0);
    setText(
      this.caption,
      caption +
        (ranked.length > shown.length ? `: the first ${shown.length} of ${ranked.length}` : ""),
    );
    const rows = keepChildren(this.body, shown.length, () => {
      const name = make(this.pick ? "button" : "span", {
        onclick: () => this.pick?.(name.textContent ?? ""),
      });
      return make("tr", {}, make("th", { scope: "row" }, name), make("td"), make("td"), make("td"));
    });
    for (const [i, { name, amount, hue }] of shown.entries()) {
      const [heading, ...cells] = rows[i].cells;
      setText(heading.children[0], name);
      [
        amountText(amount),
        figure(amount / seconds),
        `${((100 * amount) / whole).toFixed(1)}%`,
      ].forEach((text, column) => setText(cells[column], text));
      rows[i].style.background =
        `linear-gradient(90deg, ${colour(hue)}44 ${(100 * amount) / shown[0].amount}%, transparent 0)`;
    }
  }
}

/** One replay's damage or healing, by unit and by skill. */
export class Meters {
  /**
   * @param {import("./tally.js").Tally} tally
   * @param {(name: string) => void} pick
   */
  constructor(tally, pick) {
    this.tally = tally;
    this.byUnit = new Bars("Unit", pick);
    this.bySkill = new Bars("Skill", null);
    const { name } = tally.tape.run;
    this.element = make(
      "div",
      {},
      make("h2", { hidden: !name }, name),
      this.byUnit.element,
      this.bySkill.element,
    );
  }

  /**
   * @param {import("./tally.js").Meter} meter
   * @param {import("./board.js").Scene} scene
   */
  draw(meter, scene) {
    const { tape, totals, skills } = this.tally;
    const seconds = ((tape.tick - tape.run.first + 1) * tape.run.tickMs) / 1000;
    const units = tape.run.units.map(({ name, side }, unit) => ({
      name,
      amount: totals[meter][unit],
      hue: scene.looks.get(side)?.hue ?? "grey",
    }));
    this.byUnit.draw("By unit", units, seconds);
    const picked = tape.units.get(scene.selected);
    const readings = [...skills[meter]].map(([name, column]) => ({
      name: name || "plain attack",
      amount:
        picked === undefined ? column.reduce((sum, amount) => sum + amount, 0) : column[picked],
      hue: picked === undefined ? "grey" : units[picked].hue,
    }));
    this.bySkill.draw(
      `By skill, for ${picked === undefined ? "all units" : scene.selected}`,
      readings,
      seconds,
    );
  }
}

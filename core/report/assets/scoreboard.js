import { amountText, colour, freshContext, make } from "./common.js";
import { addShape } from "./shapes.js";
import { headOf, keepChildren, setText } from "./tables.js";

/** @typedef {{name: string, units: number[]}} Party Those that share a row. */

const mostFighters = 10;

/**
 * @param {number[]} units
 * @param {(unit: number) => string} nameOf
 * @returns {Party[]}
 */
function partiesOf(units, nameOf) {
  /** @type {Map<string, Party>} */
  const parties = new Map();
  for (const unit of units) {
    const name = nameOf(unit);
    const party = parties.get(name) ?? { name, units: [] };
    party.units.push(unit);
    parties.set(name, party);
  }
  return [...parties.values()];
}

/**
 * How each side of one replay stands. It is also the map's legend. In a free-for-all each fighter is
 * a side, the leader comes first, and the sums for each type follow.
 */
export class Scoreboard {
  /**
   * @param {import("./tally.js").Tally} tally
   * @param {import("./board.js").Scene} scene
   */
  constructor(tally, scene) {
    const { run } = tally.tape;
    this.tally = tally;
    this.scene = scene;
    const fighting = [...tally.tape.units.values()].filter((unit) => run.units[unit].side);
    const alone = fighting.filter((unit) => run.units[unit].alone);
    /** @param {number} unit */
    const sideOf = (unit) => run.units[unit].side;
    const order = [...scene.looks.keys()];
    this.fighters = partiesOf(alone, sideOf);
    this.teams = partiesOf(
      fighting.filter((unit) => !run.units[unit].alone),
      sideOf,
    ).sort((a, b) => order.indexOf(a.name) - order.indexOf(b.name));
    const types = partiesOf(alone, (unit) => `all ${run.units[unit].type}`);
    this.types = types.length > 1 && types.length < alone.length ? types : [];
    this.body = make("tbody");
    this.foot = make("tfoot");
    const caption = [
      run.name,
      alone.length > 0 ? "Free-for-all" : "",
      alone.length > mostFighters ? `the best ${mostFighters} of ${alone.length}` : "",
      run.first > 0 ? `counted from tick ${run.first}` : "",
    ]
      .filter(Boolean)
      .join(", ");
    this.element = make(
      "table",
      { className: "figures" },
      make("caption", { hidden: !caption }, caption),
      headOf([
        this.teams.length === 0 && alone.length > 0 ? "Fighter" : "Side",
        "Alive",
        "Life",
        run.frags ? "Frags" : "Kills",
        "Deaths",
        "Damage",
        "Healing",
      ]),
      this.body,
      this.foot,
    );
  }

  draw() {
    const { frags } = this.tally.totals;
    const leaders = [...this.fighters]
      .sort((a, b) => frags[b.units[0]] - frags[a.units[0]])
      .slice(0, mostFighters);
    this.fill(this.body, [...leaders, ...this.teams]);
    this.fill(this.foot, this.types);
  }

  /**
   * @param {HTMLTableSectionElement} section
   * @param {Party[]} parties
   */
  fill(section, parties) {
    const rows = keepChildren(section, parties.length, () =>
      make(
        "tr",
        {},
        make("th", { scope: "row" }, make("span", {}, make("canvas"), make("span"))),
        ...Array.from({ length: 6 }, () => make("td")),
      ),
    );
    for (const [i, { name, units }] of parties.entries()) {
      const [heading, ...cells] = rows[i].cells;
      if (heading.title !== name) this.label(heading, name);
      this.figuresOf(units).forEach((text, column) => setText(cells[column], text));
    }
  }

  /**
   * @param {HTMLElement} heading
   * @param {string} name
   */
  label(heading, name) {
    const [swatch, text] = heading.children[0].children;
    setText(text, (heading.title = name));
    const context = freshContext(/** @type {HTMLCanvasElement} */ (swatch), 14, 14);
    const look = this.scene.looks.get(name);
    if (!look) return;
    context.fillStyle = colour(look.hue);
    context.beginPath();
    addShape(context, look.shape, 7, 7, 5);
    context.fill();
  }

  /** @param {number[]} units */
  figuresOf(units) {
    const { tape, totals } = this.tally;
    const life = tape.plain("hp");
    const present = units.filter((unit) => tape.status(unit) !== "absent");
    const living = present.filter((unit) => tape.status(unit) === "alive");
    const full = present.reduce((sum, unit) => sum + tape.run.units[unit].fullLife, 0);
    const left = living.reduce((sum, unit) => sum + life[unit], 0);
    const sums = [
      tape.run.frags ? totals.frags : totals.kills,
      totals.deaths,
      totals.dealt,
      totals.healed,
    ];
    return [
      `${living.length}/${present.length}`,
      full > 0 ? `${Math.round((100 * left) / full)}%` : "",
      ...sums.map((column) => amountText(units.reduce((sum, unit) => sum + column[unit], 0))),
    ];
  }
}

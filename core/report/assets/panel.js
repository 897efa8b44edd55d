import { CombatLog } from "./combat_log.js";
import { byId, make } from "./common.js";
import { inputsOf } from "./inputs.js";
import { Meters } from "./meters.js";
import { PlotsPanel } from "./plots_panel.js";
import { Scoreboard } from "./scoreboard.js";
import { setText, tableOf } from "./tables.js";
import { Tally } from "./tally.js";
import { UnitPanel } from "./unit_panel.js";
import { Why } from "./why.js";

/**
 * All that stands beside the map: the score, why the picked unit acts, and one of several tabs.
 */
export class Panel {
  /**
   * @param {import("./tape.js").Tape[]} tapes
   * @param {import("./board.js").Scene} scene
   * @param {import("./history.js").Span} span
   * @param {(tick: number | null, unit?: string) => void} go With null, it only picks the unit.
   * @param {(tick: number | null, notice: string) => void} announce Goes there, and says what happens.
   */
  constructor(tapes, scene, span, go, announce) {
    this.tapes = tapes;
    this.scene = scene;
    this.now = span.first;
    this.tab = "unit";
    /** While a button is down on it, it stands still, so that the click is on what was there. */
    this.isHeld = false;
    /** The filter that the logs have. */
    this.filtering = "";
    this.tallies = tapes.map((tape) => new Tally(tape));
    /** @type {Scoreboard[]} */
    this.scoreboards = [];
    this.why = new Why(byId("decision", HTMLElement), tapes);
    this.unit = new UnitPanel(tapes, (tick) => go(tick));
    this.plots = new PlotsPanel(tapes, span, announce);
    this.meters = this.tallies.map((tally) => new Meters(tally, (name) => go(null, name)));
    this.logs = tapes.map(
      (tape) =>
        new CombatLog(tape, (tick, unit) => go(tick, this.isLogOfUnit() ? undefined : unit)),
    );
    this.inputs = inputsOf(
      tapes.map((tape) => tape.run),
      (tick) => go(tick),
    );
    byId("inputs", HTMLElement).append(...this.inputs.map((inputs) => inputs.element));
    byId("unit-tab", HTMLElement).append(this.unit.element);
    byId("meters-tab", HTMLElement).append(...this.meters.map((meters) => meters.element));
    byId("log-tab", HTMLElement).append(...this.logs.map((log) => log.element));
    this.repaint();
    this.listen();
  }

  listen() {
    const panel = byId("panel", HTMLElement);
    panel.oninput = () => this.draw();
    panel.onpointerdown = () => (this.isHeld = true);
    const release = () =>
      setTimeout(() => {
        if (!this.isHeld) return;
        this.isHeld = false;
        this.draw();
      });
    for (const type of ["pointerup", "pointercancel", "change", "keydown"])
      addEventListener(type, release);
    for (const button of byId("tabs", HTMLElement).querySelectorAll("button"))
      button.onclick = () => this.open(button.value);
  }

  /** @param {string[]} kinds Of the events that there are. */
  offerKinds(kinds) {
    byId("log-kind", HTMLElement).append(
      ...kinds.sort().map((kind) => make("option", { value: kind }, kind)),
    );
  }

  /** @param {string[][]} changes Each a key, and its value on both sides. */
  listChanges(changes) {
    const [a, b] = this.tapes.map((tape) => tape.run);
    const rows = [...(a.seed === b.seed ? [] : [["seed", a.seed, b.seed]]), ...changes];
    const element = byId("changes", HTMLDetailsElement);
    element.hidden = false;
    element.open = rows.length <= 4;
    element.append(
      make(
        "summary",
        {},
        rows.length > 0
          ? `The scenarios differ in ${rows.length} ${rows.length > 1 ? "values" : "value"}`
          : "The scenarios and seeds are the same",
      ),
      tableOf(["Key", a.name, b.name], rows),
    );
  }

  /** Makes anew what has the theme's colours in it. */
  repaint() {
    this.scoreboards = this.tallies.map((tally) => new Scoreboard(tally, this.scene));
    byId("score", HTMLElement).replaceChildren(
      ...this.scoreboards.map((board) => make("div", {}, board.element)),
    );
    this.plots.list();
  }

  /** @param {string} tab */
  open(tab) {
    this.tab = tab;
    for (const button of byId("tabs", HTMLElement).querySelectorAll("button")) {
      button.ariaPressed = String(button.value === tab);
      byId(`${button.value}-tab`, HTMLElement).hidden = button.value !== tab;
    }
    this.draw();
  }

  isLogOfUnit() {
    return byId("log-own", HTMLInputElement).checked;
  }

  draw(now = this.now) {
    this.now = this.plots.now = now;
    if (this.isHeld) return;
    for (const tally of this.tallies) tally.update();
    for (const board of this.scoreboards) board.draw();
    this.drawPhases();
    for (const inputs of this.inputs) inputs.draw(now);
    const { selected } = this.scene;
    this.why.draw(selected);
    if (this.tab === "unit") this.unit.draw(selected);
    if (this.tab === "plots") this.plots.draw(selected);
    const meter = /** @type {import("./tally.js").Meter} */ (
      byId("meter", HTMLSelectElement).value
    );
    if (this.tab === "meters") for (const meters of this.meters) meters.draw(meter, this.scene);
    if (this.tab === "log") this.drawLogs();
  }

  drawPhases() {
    const lines = this.tapes.flatMap((tape) => {
      const { run, tick } = tape;
      const begun = run.phases.filter((phase) => phase.tick <= tick);
      const latest = begun.at(-1);
      const text = latest ? `Since tick ${latest.tick}: ${latest.text}` : "First phase";
      return run.phases.length > 0 ? [tape.named(text)] : [];
    });
    setText(byId("phase", HTMLElement), lines.join("\n"));
  }

  drawLogs() {
    const filter = {
      kind: byId("log-kind", HTMLSelectElement).value,
      unit: this.isLogOfUnit() ? this.scene.selected : "",
      text: byId("log-text", HTMLInputElement).value,
    };
    const key = JSON.stringify(filter);
    for (const log of this.logs) {
      if (key !== this.filtering) log.filter(filter);
      log.draw();
    }
    this.filtering = key;
  }
}

import { colour, freshContext, make } from "./common.js";
import { isDamage } from "./tally.js";

/** Damage, deaths, phases and anomalies over time, with a lane for each replay. */
export class Timeline {
  /**
   * @param {HTMLCanvasElement} canvas
   * @param {import("./tape.js").Run[]} runs
   * @param {import("./history.js").Span} span
   * @param {number | undefined} difference The tick of the first.
   */
  constructor(canvas, runs, span, difference) {
    this.canvas = canvas;
    this.span = span;
    this.difference = difference;
    this.bins = Math.min(span.last - span.first + 1, 240);
    this.lanes = runs.map((run) => ({
      run,
      damage: new Float64Array(this.bins),
      /** @type {{tick: number, hue: string}[]} */
      deaths: [],
    }));
    /** All but the present. */
    this.picture = make("canvas");
  }

  /**
   * @param {number} lane
   * @param {import("./tape.js").Happening} event
   * @param {() => string} hue That of its unit.
   */
  add(lane, event, hue) {
    const { tick, kind, value } = event;
    const { first, last } = this.span;
    const bin = Math.floor(((Math.max(tick, first) - first) * this.bins) / (last - first + 1));
    if (isDamage(this.lanes[lane].run, event)) this.lanes[lane].damage[bin] += Math.abs(value);
    if (kind === "death") this.lanes[lane].deaths.push({ tick, hue: hue() });
  }

  /** @param {number} x */
  tickAt(x) {
    return Math.round(
      this.span.first + (x / this.canvas.clientWidth) * (this.span.last - this.span.first),
    );
  }

  /** @param {number} tick */
  place(tick) {
    const { first, last } = this.span;
    return ((tick - first) / Math.max(last - first, 1)) * (this.canvas.clientWidth - 1);
  }

  /** After a change of size or theme. */
  paint() {
    const { clientWidth: width, clientHeight: height } = this.canvas;
    const context = freshContext(this.picture, width, height);
    const [step, tall] = [width / this.bins, height / this.lanes.length];
    const most = Math.max(1, ...this.lanes.flatMap((lane) => [...lane.damage]));
    Object.assign(context, {
      textAlign: "center",
      textBaseline: "middle",
      font: "bold 12px system-ui, sans-serif",
    });
    /** @type {(sign: string, tick: number, y: number) => void} */
    const mark = (sign, tick, y) =>
      context.fillText(sign, Math.min(Math.max(this.place(tick), 4), width - 4), y);
    for (const [i, { run, damage, deaths }] of this.lanes.entries()) {
      context.fillStyle = `${colour("wall")}77`;
      damage.forEach((amount, bin) =>
        context.fillRect(
          bin * step,
          (i + 1) * tall,
          Math.max(step - 1, 1),
          (-(tall - 10) * amount) / most,
        ),
      );
      context.fillStyle = colour("purple");
      for (const { tick } of run.phases) context.fillRect(this.place(tick) - 1, i * tall, 2, tall);
      // Deaths that are close in time stand one under another.
      const piles = new Map();
      const rows = deaths.map(({ tick }) => {
        const pile = Math.floor(this.place(tick) / 7);
        return piles.set(pile, (piles.get(pile) ?? -1) + 1).get(pile);
      });
      const drop = Math.min(7, (tall - 10) / Math.max(1, ...piles.values()));
      for (const [death, { tick, hue }] of deaths.entries()) {
        context.fillStyle = colour(hue);
        mark("×", tick, i * tall + 5 + rows[death] * drop);
      }
      context.fillStyle = colour("red");
      for (const { tick } of run.anomalies) mark("!", tick, (i + 1) * tall - 6);
    }
    context.fillStyle = colour("ink");
    if (this.difference !== undefined) mark("≠", this.difference, height / 2);
  }

  /** @param {number} now */
  draw(now) {
    const context = freshContext(this.canvas);
    const { clientWidth: width, clientHeight: height } = this.canvas;
    if (this.picture.width > 0) context.drawImage(this.picture, 0, 0, width, height);
    context.fillStyle = colour("ink");
    context.fillRect(this.place(now), 0, 1, height);
  }
}

import { colour, freshContext, seriesColour } from "./common.js";

/** Damage and deaths over time, with a lane for each replay. */
export class Timeline {
  /**
   * @param {HTMLCanvasElement} canvas
   * @param {number} first
   * @param {number} last
   * @param {number} lanes
   */
  constructor(canvas, first, last, lanes) {
    this.canvas = canvas;
    this.first = first;
    this.last = last;
    this.bins = Math.min(last - first + 1, 240);
    this.lanes = Array.from({ length: lanes }, () => ({
      damage: new Float64Array(this.bins),
      /** For each bin, the faction of a unit that died in it, or -1. */
      deaths: new Int32Array(this.bins).fill(-1),
    }));
  }

  /**
   * @param {number} lane
   * @param {import("./tape.js").Happening} event
   * @param {() => number} faction That of its unit.
   */
  add(lane, event, faction) {
    const bin = Math.floor(
      ((Math.max(event.tick, this.first) - this.first) * this.bins) / (this.last - this.first + 1),
    );
    if (event.kind === "hit" || event.kind === "drain") this.lanes[lane].damage[bin] += event.value;
    if (event.kind === "death") this.lanes[lane].deaths[bin] = faction();
  }

  /** @param {number} x */
  tickAt(x) {
    return Math.round(this.first + (x / this.canvas.clientWidth) * (this.last - this.first));
  }

  /**
   * @param {number} now
   * @param {number | undefined} difference
   */
  draw(now, difference) {
    const context = freshContext(this.canvas);
    const { clientWidth: width, clientHeight: height } = this.canvas;
    const [step, tall] = [width / this.bins, height / this.lanes.length];
    const most = Math.max(1, ...this.lanes.flatMap((lane) => [...lane.damage]));
    context.textAlign = "center";
    context.font = "bold 14px system-ui, sans-serif";
    for (const [i, { damage, deaths }] of this.lanes.entries()) {
      context.fillStyle = colour("wall");
      damage.forEach((amount, bin) =>
        context.fillRect(
          bin * step,
          (i + 1) * tall,
          Math.max(step - 1, 1),
          (-(tall - 10) * amount) / most,
        ),
      );
      deaths.forEach((faction, bin) => {
        if (faction < 0) return;
        context.fillStyle = seriesColour(faction);
        context.fillText("×", Math.min((bin + 0.5) * step, width - 5), i * tall + 10);
      });
    }
    const place = (/** @type {number} */ tick) =>
      ((tick - this.first) / Math.max(this.last - this.first, 1)) * (width - 1);
    context.fillStyle = colour("ink");
    context.fillRect(place(now), 0, 1, height);
    if (difference !== undefined) context.fillText("≠", place(difference), height / 2 + 5);
  }
}

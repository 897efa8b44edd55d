import { oneTile } from "./tape.js";

/** Which part of the map the boards show. */
export class Camera {
  /**
   * @param {HTMLElement} frame Holds the boards.
   * @param {import("./board.js").Board[]} boards
   */
  constructor(frame, boards) {
    this.frame = frame;
    this.boards = boards;
    this.x = 0;
    this.y = 0;
    this.scale = 1;
    /** Whether it shows all that happens, and so is to fit again when the window changes. */
    this.isFitted = true;
    /** The tiles between which anything happens. */
    this.low = [Infinity, Infinity];
    this.high = [-Infinity, -Infinity];
  }

  /** Widens the extent to where the units are now. @param {import("./tape.js").Tape} tape */
  include(tape) {
    tape.plain("position").forEach((word, i) => {
      if (Number.isNaN(word) || tape.status(i >> 1) !== "alive") return;
      this.low[i % 2] = Math.min(this.low[i % 2], word / oneTile);
      this.high[i % 2] = Math.max(this.high[i % 2], word / oneTile);
    });
  }

  /** Shows the part of the map that is used, or all of a small one. */
  fit() {
    const { map } = this.boards[0].tape.run;
    const sides = [map.width, map.height];
    const empty = this.low[0] > this.high[0];
    // A trace need not have a map.
    const open = sides[0] === 0 && !empty;
    const margin = open
      ? Math.max(4, ...this.high.map((high, axis) => (high - this.low[axis]) / 20))
      : 4;
    const whole = !open && (Math.max(...sides) <= 24 || empty);
    const low = sides.map((_, axis) =>
      Math.max(open ? -Infinity : -1.5, whole ? -1.5 : this.low[axis] - margin),
    );
    const high = sides.map((side, axis) =>
      Math.min(open ? Infinity : side + 0.5, whole ? Infinity : this.high[axis] + margin),
    );
    const [width, height] = [high[0] - low[0], high[1] - low[1]];
    const [across, down] = [this.frame.clientWidth / width, this.frame.clientHeight / height];
    this.frame.classList.toggle("stacked", Math.min(across, down / 2) > Math.min(across / 2, down));
    const { clientWidth, clientHeight } = this.boards[0].canvas;
    this.x = low[0] + width / 2;
    this.y = low[1] + height / 2;
    this.scale = Math.min(clientWidth / width, clientHeight / height);
    this.isFitted = true;
  }

  /** Keeps the point that is `dx`, `dy` pixels from the middle where it is. @param {number} factor */
  zoom(factor, dx = 0, dy = 0) {
    this.pan(dx, dy);
    this.scale = Math.min(Math.max(this.scale * factor, 0.01), 200);
    this.pan(-dx, -dy);
  }

  /**
   * Zooms in on a unit; or without one, on the living unit that is nearest the middle.
   * @param {string} name
   */
  closeIn(name) {
    const { tape, living } = this.boards[0];
    const at = tape.plain("position");
    /** @param {number} unit */
    const gap = (unit) =>
      Math.hypot(at[2 * unit] / oneTile - this.x, at[2 * unit + 1] / oneTile - this.y);
    const [nearest] = living
      .filter((unit) => tape.run.units[unit].side)
      .sort((a, b) => gap(a) - gap(b));
    if (!this.centre(name)) this.centre(tape.run.units[nearest]?.name);
    this.zoom(1.4);
  }

  /**
   * In pixels.
   * @param {number} dx
   * @param {number} dy
   */
  pan(dx, dy) {
    this.x += dx / this.scale;
    this.y += dy / this.scale;
    this.isFitted = false;
  }

  /** Returns whether there is such a unit on the map. @param {string} name */
  centre(name) {
    for (const { tape } of this.boards) {
      const unit = tape.units.get(name);
      if (unit === undefined || !tape.isPlaced(unit)) continue;
      [this.x, this.y] = [0, 1].map((axis) => tape.plain("position")[2 * unit + axis] / oneTile);
      this.isFitted = false;
      return true;
    }
    return false;
  }
}

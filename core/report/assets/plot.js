import {
  colour,
  figure,
  freshContext,
  legendEntry,
  make,
  seriesColour,
  seriesDash,
} from "./common.js";
import { slices } from "./history.js";

/** @typedef {import("./history.js").Series} Series */

/**
 * @param {CanvasRenderingContext2D} context
 * @param {number} index
 * @param {number[][]} points
 */
function traceCurve(context, index, points) {
  Object.assign(context, { strokeStyle: seriesColour(index), lineWidth: 1.75, lineJoin: "round" });
  context.setLineDash(seriesDash(index));
  context.beginPath();
  points.forEach(([x, y], i) =>
    context[Number.isNaN(points[i - 1]?.[1]) ? "moveTo" : "lineTo"](x, y),
  );
  context.stroke();
}

/**
 * The corners of a curve, as slices and values.
 * @param {import("./history.js").Curve} curve
 */
function cornersOf({ low, high }) {
  /** @type {number[][]} */
  const corners = [];
  for (let slice = 0; slice < slices; ++slice) {
    const before = corners.at(-1)?.[1] ?? NaN;
    const ends = [low[slice], high[slice]];
    if (Math.abs(before - ends[1]) < Math.abs(before - ends[0])) ends.reverse();
    corners.push([slice, ends[0]], [slice + 1, ends[1]]);
  }
  return corners;
}

/** One field over time, with a picture for each replay. The pictures share their scales and colours. */
export class Plot {
  /**
   * @param {string} field
   * @param {{name: string, series: Series | undefined}[]} sides
   * @param {(back: boolean) => void} goToChange
   */
  constructor(field, sides, goToChange) {
    /** @type {Map<string, {low: number, high: number}>} */
    const ranges = new Map();
    for (const [name, curve] of sides.flatMap(({ series }) => [...(series?.curves ?? [])])) {
      const { low, high } = ranges.get(name) ?? { low: Infinity, high: -Infinity };
      ranges.set(name, {
        low: Math.min(low, ...curve.low.filter(Number.isFinite)),
        high: Math.max(high, ...curve.high.filter(Number.isFinite)),
      });
    }
    const shown = [...ranges].sort((a, b) => b[1].high - a[1].high).slice(0, 6);
    this.names = shown.map(([name]) => name);
    const low = Math.min(...shown.map(([, range]) => range.low));
    this.high = Math.max(...shown.map(([, range]) => range.high));
    const isFromZero = low === this.high || ["hp", "shield", "mana"].includes(field);
    this.low = isFromZero ? Math.min(low, 0) : low;
    this.sides = sides.map(({ name, series }) => ({
      series,
      label: make("p", { className: "faint", hidden: !name }, name),
      canvas: make("canvas", {
        className: "history",
        role: "img",
        ariaLabel: `${field} over time ${name}`,
      }),
    }));
    const legend = this.names.flatMap((name, i) =>
      name
        ? legendEntry(name, (context) =>
            traceCurve(context, i, [
              [0, 7],
              [20, 7],
            ]),
          )
        : [],
    );
    if (ranges.size > shown.length)
      legend.push(make("span", { className: "faint" }, "Lower curves are left out."));
    /** @type {(text: string, back: boolean) => HTMLElement} */
    const button = (text, back) =>
      make("button", { ariaLabel: `${text} of ${field}`, onclick: () => goToChange(back) }, text);
    this.element = make(
      "div",
      { className: "plot" },
      make(
        "div",
        { className: "heading" },
        make("h2", {}, field),
        button("Previous change", true),
        button("Next change", false),
      ),
      ...this.sides.flatMap(({ label, canvas }) => [
        label,
        make("div", { className: "picture" }, canvas),
      ]),
      make("div", { className: "legend" }, ...legend),
    );
  }

  /** The style sheet draws the present over the picture, so playing paints nothing here. */
  paint() {
    for (const { series, canvas } of this.sides) {
      const context = freshContext(canvas);
      const { clientWidth: width, clientHeight: height } = canvas;
      const ends = [figure(this.high), figure(this.low)];
      const left = Math.max(42, ...ends.map((text) => context.measureText(text).width)) + 6;
      this.element.style.setProperty("--left", `${left}px`);
      for (const [index, name] of this.names.entries()) {
        const curve = series?.curves.get(name);
        const points = (curve ? cornersOf(curve) : []).map(([slice, value]) => [
          left + (slice * (width - left)) / slices,
          height - 2 - ((value - this.low) / (this.high - this.low || 1)) * (height - 6),
        ]);
        traceCurve(context, index, points);
      }
      context.fillStyle = colour("faint");
      if (this.high > this.low) context.fillText(ends[0], 0, 11);
      context.fillText(ends[1], 0, height - 2);
    }
  }
}

import { curveChart } from "./charts.js";
import { colour, figure, make } from "./common.js";
import { failedShares, failureText, section } from "./sections.js";
import { headOf, tableOf } from "./tables.js";

/**
 * @typedef {import("./sections.js").Entry} Entry
 * @typedef {import("./report.js").Subject} Subject
 * @typedef {{title: string, of: (entry: Entry) => import("./charts.js").Estimate | undefined, text: (value: number) => string}} Measure
 */

/** The value of each swept key. @param {string} variant */
export function settingsOf(variant) {
  return new Map(
    variant
      .split(";")
      .filter(Boolean)
      .map((part) => {
        const equals = part.indexOf("=");
        return [equals < 0 ? "variant" : part.slice(0, equals), part.slice(equals + 1)];
      }),
  );
}

/**
 * @param {string} variant
 * @param {string} key
 */
function settingOf(variant, key) {
  return settingsOf(variant).get(key) ?? (key === "variant" ? "(unchanged)" : undefined);
}

/**
 * A variant's settings, without some keys.
 * @param {string} variant
 * @param {string[]} keys
 */
function without(variant, ...keys) {
  return [...settingsOf(variant)]
    .filter(([key]) => !keys.includes(key))
    .map((pair) => pair.join("="))
    .sort()
    .join(", ");
}

/**
 * @param {Subject[]} variants
 * @param {string} key
 */
function valuesOf(variants, key) {
  return [...new Set(variants.flatMap(({ variant }) => settingOf(variant, key) ?? []))];
}

/**
 * A curve for each batch and each setting of the other keys, as far as they can be told apart. The
 * chosen variant's are always among them.
 * @param {Subject[]} variants
 * @param {Subject} chosen
 * @param {string} key
 */
function curvesOf(variants, chosen, key) {
  const isPair = variants.some(({ sides }) => sides.some((side) => side.index > 0));
  /** @type {Map<string, {own: boolean, entries: Map<string, Entry>}>} */
  const curves = new Map();
  for (const { variant, sides } of variants) {
    const [value, rest] = [settingOf(variant, key), without(variant, key)];
    for (const side of value === undefined ? [] : sides) {
      const name = [isPair ? side.folder : "", rest].filter(Boolean).join(", ");
      const curve = curves.get(name) ?? {
        own: rest === without(chosen.variant, key),
        entries: new Map(),
      };
      curve.entries.set(value ?? "", side.entry);
      curves.set(name, curve);
    }
  }
  let room = 7 - [...curves.values()].filter((curve) => curve.own).length;
  return { count: curves.size, drawn: [...curves].filter(([, curve]) => curve.own || room-- > 0) };
}

/**
 * One measure for each pair of two keys' values. Any other keys are as in the chosen variant.
 * @param {Subject[]} variants
 * @param {Subject} chosen
 * @param {string[]} keys Across, and down.
 * @param {Measure} measure
 */
function gridsOf(variants, chosen, keys, measure) {
  const rest = without(chosen.variant, ...keys);
  const slice = variants.filter(({ variant }) => without(variant, ...keys) === rest);
  const [across, down] = keys.map((key) => valuesOf(slice, key));
  const placeOf = (/** @type {string} */ variant) =>
    JSON.stringify(keys.map((key) => settingOf(variant, key)));
  const values = slice.flatMap(({ sides }) =>
    sides.flatMap((side) => measure.of(side.entry)?.value ?? []),
  );
  const [low, high] = [Math.min(...values), Math.max(...values)];
  return chosen.sides.map(({ index, folder }) => {
    const entries = new Map(
      slice.map(({ variant, sides }) => [
        placeOf(variant),
        sides.find((side) => side.index === index)?.entry,
      ]),
    );
    /** @type {(x: string, y: string) => HTMLElement} */
    const cell = (x, y) => {
      const entry = entries.get(JSON.stringify([x, y]));
      const estimate = entry && measure.of(entry);
      const element = make(
        "td",
        {},
        estimate ? measure.text(estimate.value) : "-",
        entry && entry.failed + failedShares(entry) > 0 ? " ✗" : "",
      );
      if (!estimate) return element;
      element.title = `${measure.text(estimate.low)} to ${measure.text(estimate.high)}`;
      element.style.background = `color-mix(in srgb, ${colour("blue")} ${(50 * (estimate.value - low)) / (high - low || 1)}%, transparent)`;
      return element;
    };
    const rows = down.map((y) =>
      make("tr", {}, make("th", { scope: "row" }, y), ...across.map((x) => cell(x, y))),
    );
    return make(
      "div",
      {},
      make(
        "h3",
        {},
        [measure.title, chosen.sides.length > 1 ? `in ${folder}` : "", rest && `with ${rest}`]
          .filter(Boolean)
          .join(" "),
      ),
      make(
        "p",
        { className: "faint" },
        `${keys[0]} goes across, and ${keys[1]} down. ✗ marks a variant in which a run or an expectation failed.`,
      ),
      make(
        "div",
        { className: "scroll", tabIndex: 0 },
        make("table", { className: "grid" }, headOf(["", ...across]), make("tbody", {}, ...rows)),
      ),
    );
  });
}

/**
 * @param {Subject[]} variants
 * @param {Subject} chosen
 * @param {{key: string, side: string, metric: string}} picked
 */
export function sweepSection(variants, chosen, { key, side, metric }) {
  /** @type {Measure[]} */
  const measures = [
    {
      title: `% won by ${side}`,
      of: (entry) => entry.wins.find(({ name }) => name === side),
      text: (value) => `${value.toFixed(1)}%`,
    },
    {
      title: metric,
      of: (entry) => {
        const { mean, margin } = entry.metrics.find(({ name }) => name === metric) ?? {};
        return mean === undefined
          ? undefined
          : { value: mean, low: mean - (margin ?? 0), high: mean + (margin ?? 0) };
      },
      text: figure,
    },
  ];
  const anyWins = variants.some(({ sides }) =>
    sides.some(({ entry }) => entry.wins.some((rate) => rate.value > 0)),
  );
  if (!anyWins) measures.shift();
  const values = valuesOf(variants, key);
  const { count, drawn } = curvesOf(variants, chosen, key);
  const charts = measures.map((measure) => {
    const series = drawn.map(([name, { entries }]) => ({
      name,
      rows: values.map((value) => {
        const entry = entries.get(value);
        return entry && measure.of(entry);
      }),
    }));
    return curveChart(key, values, series, measure.title);
  });
  const other = variants
    .flatMap(({ variant }) => [...settingsOf(variant).keys()])
    .find((one) => one !== key);
  const rows = variants.flatMap(({ variant, sides }) =>
    sides.map(({ folder, entry }) => [
      variant || "(unchanged)",
      folder,
      String(entry.runs),
      failureText([entry]),
      ...measures.map(({ of, text }) => {
        const estimate = of(entry);
        return estimate ? text(estimate.value) : "-";
      }),
      entry.outcome,
    ]),
  );
  return section(
    "sweep",
    "Sweep",
    `Bands are 95% intervals. A side's wins include those that it shares. Runs that stopped with an error are left out.${count > drawn.length ? ` ${drawn.length} of ${count} curves are drawn.` : ""}`,
    ...(key.startsWith("side.") ? [] : charts),
    ...(other
      ? measures.flatMap((measure) => gridsOf(variants, chosen, [key, other], measure))
      : []),
    make("h3", {}, "Variants"),
    tableOf(
      [
        "Variant",
        "Folder",
        "Runs",
        "Failed",
        ...measures.map((measure) => measure.title),
        "Winner",
      ],
      rows,
    ),
  );
}

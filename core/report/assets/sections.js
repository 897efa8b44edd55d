import { curveChart, histogramChart, intervalChart } from "./charts.js";
import { figure, make } from "./common.js";

/**
 * @typedef {{name: string, mean: number, margin: number | null, deviation: number, min: number, max: number,
 *   min_text?: string, max_text?: string,
 *   lowest: string, highest: string, width: number, bins: number[]}} Metric
 * @typedef {{winner: string, share: number, low: number, high: number}} WinRate
 * @typedef {{scenario: string, variant: string, runs: number, failed: number, rerun: string, wins: WinRate[],
 *   faults: {runs: number, seed: string | null, message: string}[], metrics: Metric[]}} Entry
 * @typedef {{total: number, never_fired: {kind: string, name: string, file: string, line: number}[]}} Coverage
 * @typedef {{name: string, entry: Entry}} Side
 * @typedef {{metric: string, a: number, b: number, difference: number, interval: (number | null)[], moved: boolean,
 *   seeds: {seed: number, seed_text?: string, a: number, b: number}[]}} Shift
 * @typedef {{scenario: string, variant: string, pairs: number, changed_runs: number, wins: Shift[], metrics: Shift[]}} Change
 */

/**
 * @param {string} id
 * @param {string} title
 * @param {string} remark
 * @param {Node[]} content
 */
function section(id, title, remark, ...content) {
  return make(
    "section",
    { id },
    make("h2", {}, title),
    make("p", { className: "faint" }, remark),
    ...content,
  );
}

/**
 * @param {string[]} head
 * @param {(string | Node)[][]} rows
 */
function tableOf(head, rows) {
  const table = make("table", {}, make("tr", {}, ...head.map((text) => make("th", {}, text))));
  for (const row of rows) table.append(make("tr", {}, ...row.map((cell) => make("td", {}, cell))));
  return make("div", { className: "scroll", hidden: rows.length === 0 }, table);
}

/** @param {WinRate | undefined} rate */
function percents(rate) {
  return rate && { value: 100 * rate.share, low: 100 * rate.low, high: 100 * rate.high };
}

/**
 * @param {Entry} entry
 * @param {string} seed
 */
function rerun(entry, seed) {
  return make("code", {}, `${entry.rerun} --seed ${seed} --out again`);
}

/** @param {Side[]} sides */
export function winsSection(sides) {
  const winners = [...new Set(sides.flatMap(({ entry }) => entry.wins.map((rate) => rate.winner)))];
  const labels = winners.map((winner) => winner || "undecided");
  const series = sides.map(({ name, entry }) => ({
    name,
    rows: winners.map((winner) => percents(entry.wins.find((rate) => rate.winner === winner))),
  }));
  const rows = labels.map((label, i) => [
    label,
    ...series.map(({ rows: rates }) => {
      const rate = rates[i];
      return rate
        ? `${rate.value.toFixed(1)}% (${rate.low.toFixed(1)} to ${rate.high.toFixed(1)})`
        : "never";
    }),
  ]);
  return section(
    "wins",
    "Win rates",
    "With Wilson's 95% intervals.",
    intervalChart(labels, series, "% of runs", { min: 0, max: 100 }),
    tableOf(["Winner", ...sides.map(({ name, entry }) => `${name}: ${entry.runs} runs`)], rows),
  );
}

/** @param {Side[]} sides */
export function faultsSection(sides) {
  const rows = sides.flatMap(({ entry }) =>
    entry.faults.map((fault) => [
      fault.seed === null ? `all ${entry.runs} together` : `${fault.runs} of ${entry.runs}`,
      fault.message,
      fault.seed === null ? "" : rerun(entry, fault.seed),
    ]),
  );
  return rows.length > 0
    ? [section("faults", "Failed runs", "", tableOf(["Runs", "The first", "To see it"], rows))]
    : [];
}

/**
 * @param {Side[]} sides
 * @param {string} wanted
 */
export function distributionSection(sides, wanted) {
  const series = sides.flatMap(({ name, entry }) =>
    entry.metrics.filter((metric) => metric.name === wanted).map((metric) => ({ name, metric })),
  );
  const rows = series.map(({ name, metric }) => [
    name,
    `${figure(metric.mean)} ± ${metric.margin === null ? "?" : figure(metric.margin)}`,
    figure(metric.deviation),
    `${figure(metric.min, metric.min_text)} (seed ${metric.lowest})`,
    `${figure(metric.max, metric.max_text)} (seed ${metric.highest})`,
  ]);
  return section(
    "distribution",
    `Distribution of ${wanted}`,
    "",
    histogramChart(series),
    tableOf(["", "Mean, with its 95% interval", "Deviation", "Lowest", "Highest"], rows),
  );
}

/** @param {Entry} entry */
export function outliersSection(entry) {
  const extremes = entry.metrics
    .filter((metric) => metric.deviation > 0 && !/\.(reason|state_ms|skill)\./.test(metric.name))
    .flatMap((metric) => [
      { metric, seed: metric.lowest, value: metric.min, digits: metric.min_text },
      { metric, seed: metric.highest, value: metric.max, digits: metric.max_text },
    ])
    .map((extreme) => ({
      ...extreme,
      score: (extreme.value - extreme.metric.mean) / extreme.metric.deviation,
    }))
    .sort((a, b) => Math.abs(b.score) - Math.abs(a.score));
  const rows = extremes
    .filter((extreme, i) => extremes.findIndex((other) => other.seed === extreme.seed) === i)
    .slice(0, 6)
    .map(({ metric, seed, value, digits, score }) => [
      seed,
      metric.name,
      figure(value, digits),
      figure(metric.mean),
      score.toFixed(1),
      rerun(entry, seed),
    ]);
  return section(
    "outliers",
    "Outlying seeds",
    rows.length > 0
      ? "Each with the metric in which it lies furthest from the mean."
      : "All runs came out alike.",
    tableOf(["Seed", "Metric", "Value", "Mean", "Deviations", "To see it"], rows),
  );
}

/**
 * The first swept key goes along the bottom, and each setting of the others is a curve.
 * @param {Entry[]} variants
 * @param {string} wanted
 */
export function sweepSection(variants, wanted) {
  const most = 7;
  const parts = variants.map((entry) => {
    const [own, ...others] = entry.variant.split(";");
    return { entry, value: own.slice(own.indexOf("=") + 1), curve: others.join(", ") || wanted };
  });
  const key = variants[0].variant.split("=")[0];
  const values = [...new Set(parts.map((part) => part.value))];
  const curves = [...new Set(parts.map((part) => part.curve))];
  const winners = variants
    .flatMap((entry) => entry.wins.map((rate) => rate.winner))
    .filter(Boolean)
    .sort();
  /**
   * @param {string} unit
   * @param {(entry: Entry) => {value: number, low: number, high: number} | undefined} estimate
   */
  const chart = (unit, estimate) =>
    curveChart(
      key,
      values,
      curves.slice(0, most).map((name) => {
        const own = new Map(
          parts
            .filter((part) => part.curve === name)
            .map((part) => [part.value, estimate(part.entry)]),
        );
        return { name, rows: values.map((value) => own.get(value)) };
      }),
      unit,
    );
  const mean = (/** @type {Entry} */ entry) => {
    const metric = entry.metrics.find(({ name }) => name === wanted);
    return (
      metric && {
        value: metric.mean,
        low: metric.mean - (metric.margin ?? 0),
        high: metric.mean + (metric.margin ?? 0),
      }
    );
  };
  // For no wins at all, Wilson's interval ends here.
  const wins = (/** @type {Entry} */ entry) =>
    percents(
      entry.wins.find((rate) => rate.winner === winners[0]) ?? {
        winner: "",
        share: 0,
        low: 0,
        high: 3.8415 / (entry.runs + 3.8415),
      },
    );
  const rows = variants.map((entry) => [
    entry.variant,
    String(entry.runs),
    figure(mean(entry)?.value ?? NaN),
    entry.wins
      .map((rate) => `${rate.winner || "undecided"} ${(100 * rate.share).toFixed(1)}%`)
      .join(", "),
  ]);
  return section(
    "sweep",
    "Sweep",
    `Bands are 95% intervals.${curves.length > most ? ` The first ${most} of ${curves.length} curves are drawn.` : ""}`,
    ...(winners.length > 0 ? [chart(`% won by ${winners[0]}`, wins)] : []),
    chart(wanted, mean),
    tableOf(["Variant", "Runs", wanted, "Winner"], rows),
  );
}

/**
 * @param {Change} change
 * @param {Entry} entry The second batch's.
 */
export function changeSection(change, entry) {
  const moved = [...change.wins, ...change.metrics].filter((shift) => shift.moved);
  // Many metrics are one thing under several names.
  const isFirst = (/** @type {Shift} */ shift) =>
    moved.find(({ a, b }) => a === shift.a && b === shift.b) === shift;
  const drawn = moved.filter((shift) => shift.a !== 0 && isFirst(shift)).slice(0, 14);
  const relative = drawn.map(({ a, difference, interval }) => {
    const [value, low, high] = [difference, ...interval].map(
      (amount) => (100 * (amount ?? 0)) / Math.abs(a),
    );
    return { value, low, high };
  });
  const rows = moved.map((shift) => [
    shift.metric,
    figure(shift.a),
    figure(shift.b),
    figure(shift.difference),
    shift.interval.map((end) => figure(end ?? NaN)).join(" to "),
    shift.seeds.map((one) => one.seed_text ?? one.seed).join(", "),
  ]);
  const outlier = moved[0]?.seeds[0];
  return section(
    "change",
    moved.length > 0 ? "What moved" : "Nothing moved for sure",
    `Behaviour differs in ${change.changed_runs} of ${change.pairs} pairs of runs. The 95% intervals are corrected for the number of metrics.`,
    ...(drawn.length > 0
      ? [
          intervalChart(
            drawn.map((shift) => shift.metric),
            [{ name: "", rows: relative }],
            "% change from A to B",
            { suggestedMin: 0, suggestedMax: 0 },
          ),
        ]
      : []),
    tableOf(["Metric", "A", "B", "Change", "Interval", "Seeds that differ most"], rows),
    ...(outlier ? [make("p", {}, rerun(entry, outlier.seed_text ?? String(outlier.seed)))] : []),
  );
}

/** @param {Coverage} coverage */
export function coverageSection({ total, never_fired: unused }) {
  return section(
    "coverage",
    "Coverage",
    `${total - unused.length} of ${total} rules, skills and reasons fired in the batch.${unused.length > 0 ? " These never did:" : ""}`,
    tableOf(
      ["Where", "Kind", "Name"],
      unused.map((probe) => [`${probe.file}:${probe.line}`, probe.kind, probe.name]),
    ),
  );
}

import { histogramChart, intervalChart } from "./charts.js";
import { boundsText, figure, make } from "./common.js";
import { tableOf } from "./tables.js";

/**
 * @typedef {{name: string, subject: string, mean: number, margin: number | null, deviation: number, min: number, max: number,
 *   min_text?: string, max_text?: string,
 *   lowest: string, highest: string, width: number, bins: number[]}} Metric
 * @typedef {{name: string} & import("./charts.js").Estimate} Share In percent.
 * @typedef {{scenario: string, variant: string, runs: number, failed: number, errors: number, outcome: string,
 *   outcomes: Share[], wins: Share[], faults: {runs: number | null, message: string, command: string}[],
 *   outliers: {seed: string, metric: string, value: number, value_text?: string, mean: number, deviations: number}[],
 *   commands: Record<string, string>,
 *   metrics: Metric[], heat: import("./heat_maps.js").Heat | null}} Entry
 * @typedef {{total: number, never_fired: {kind: string, name: string, file: string, line: number}[]}} Coverage
 * @typedef {{index: number, folder: string, name: string, entry: Entry}} Side An entry, with its batch. Its name
 *   tells it from the batch's other entries.
 * @typedef {{metric: string, a: number, b: number, difference: number, interval: (number | null)[], moved: boolean,
 *   seeds: {seed: number, seed_text?: string, a: number, b: number}[]}} Shift
 * @typedef {{scenario: string, variant: string, pairs: number, changed_runs: number, wins: Shift[],
 *   endings: Shift[], metrics: Shift[], unshared_metrics: string[]}} Change
 */

/**
 * @param {string} id
 * @param {string} title
 * @param {string} remark
 * @param {Node[]} content
 */
export function section(id, title, remark, ...content) {
  return make(
    "section",
    { id },
    make("h2", {}, title),
    make("p", { className: "faint" }, remark),
    ...content,
  );
}

/**
 * A seed, which unfolds the command that shows its run.
 * @param {string} text
 * @param {string} command
 */
function seedLink(text, command) {
  return make(
    "details",
    { className: "seed" },
    make("summary", {}, text),
    make("code", {}, command),
  );
}

/** How many of its expectations on wins, draws and timeouts failed. @param {Entry} entry */
export function failedShares(entry) {
  return entry.faults.filter(({ runs }) => runs === null).length;
}

/** For a column "Failed". @param {Entry[]} entries */
export function failureText(entries) {
  const runs = entries.reduce((sum, entry) => sum + entry.failed, 0);
  const shares = entries.reduce((sum, entry) => sum + failedShares(entry), 0);
  if (shares === 0) return String(runs);
  return `${runs > 0 ? `${runs} runs, and ` : ""}${shares} expectation${shares > 1 ? "s" : ""} on outcomes`;
}

/** Says how many runs the figures leave out. @param {Side[]} sides */
function errorsRemark(sides) {
  return sides
    .filter(({ entry }) => entry.errors > 0)
    .map(
      ({ name, entry }) =>
        `In ${name}, ${entry.errors} of ${entry.runs} runs stopped with an error, and are left out.`,
    )
    .join(" ");
}

/**
 * @param {Side[]} sides
 * @param {"wins" | "outcomes"} list
 */
function sharesOf(sides, list) {
  const names = [...new Set(sides.flatMap(({ entry }) => entry[list].map((share) => share.name)))];
  const series = sides.map(({ folder, entry }) => ({
    name: folder,
    rows: names.map((own) => entry[list].find((share) => share.name === own)),
  }));
  const rows = names.map((name, i) => [
    name,
    ...series.map(({ rows: { [i]: share } }) =>
      share
        ? `${share.value.toFixed(1)}% (${share.low.toFixed(1)} to ${share.high.toFixed(1)})`
        : "-",
    ),
  ]);
  return { names, series, rows };
}

/** @param {Side[]} sides */
export function winsSection(sides) {
  const [wins, outcomes] = [sharesOf(sides, "wins"), sharesOf(sides, "outcomes")];
  const titles = sides.map(({ name, entry }) => `${name}: ${entry.runs} runs`);
  const anyWins = sides.some(({ entry }) => entry.wins.some((share) => share.value > 0));
  const byFaction = [
    intervalChart(wins.names, wins.series, "% of runs won", { min: 0, max: 100 }),
    Object.assign(tableOf(["Side", ...titles], wins.rows), { id: "sides" }),
  ];
  return section(
    "wins",
    "Win rates",
    `With Wilson's 95% intervals. A side's wins include those that it shares. ${errorsRemark(sides)}`,
    ...(anyWins ? byFaction : []),
    make("h3", {}, "How all runs ended"),
    make(
      "p",
      { className: "faint" },
      "A run is a draw if no side was left, and a timeout if its ticks ran out before the fight was over. Any other run without a winner is undecided.",
    ),
    Object.assign(tableOf(["Winner", ...titles], outcomes.rows), { id: "outcomes" }),
  );
}

/** @param {Side[]} sides */
export function faultsSection(sides) {
  const rows = sides.flatMap(({ name, entry }) =>
    entry.faults.map(({ runs, message, command }) => [
      name,
      runs === null ? `all ${entry.runs} together` : `${runs} of ${entry.runs}`,
      message,
      make("code", {}, command),
    ]),
  );
  return rows.length > 0
    ? [section("faults", "Failures", "", tableOf(["Of", "Runs", "The first", "To see it"], rows))]
    : [];
}

/**
 * @param {Side[]} sides
 * @param {string} wanted
 */
export function distributionSection(sides, wanted) {
  const series = sides.flatMap(({ name, folder, entry }) =>
    entry.metrics
      .filter((metric) => metric.name === wanted)
      .map((metric) => ({ name, folder, metric, commands: entry.commands })),
  );
  const rows = series.map(({ name, metric, commands }) => [
    name,
    `${figure(metric.mean)} ± ${metric.margin === null ? "?" : figure(metric.margin)}`,
    figure(metric.deviation),
    seedLink(
      `${figure(metric.min, metric.min_text)} (seed ${metric.lowest})`,
      commands[metric.lowest],
    ),
    seedLink(
      `${figure(metric.max, metric.max_text)} (seed ${metric.highest})`,
      commands[metric.highest],
    ),
  ]);
  const lacking = sides
    .filter(({ name }) => !series.some((one) => one.name === name))
    .map(({ name }) => `The runs of ${name} don't have it.`);
  return section(
    "distribution",
    `Distribution of ${wanted || "the metrics"}`,
    [errorsRemark(sides), ...lacking].join(" "),
    ...(series.length > 0
      ? [histogramChart(series.map(({ folder, metric }) => ({ name: folder, metric })))]
      : []),
    tableOf(["Of", "Mean, with its 95% interval", "Deviation", "Lowest", "Highest"], rows),
  );
}

/** @param {Side[]} sides */
export function outliersSection(sides) {
  const rows = sides.flatMap(({ name, entry }) =>
    entry.outliers.map((one) => [
      name,
      one.seed,
      one.metric,
      figure(one.value, one.value_text),
      figure(one.mean),
      one.deviations.toFixed(1),
      make("code", {}, entry.commands[one.seed]),
    ]),
  );
  return section(
    "outliers",
    "Outlying seeds",
    rows.length > 0
      ? "Each with the metric in which it lies furthest from the mean."
      : "No run's totals differ from another's.",
    tableOf(["Of", "Seed", "Metric", "Value", "Mean", "Deviations", "To see it"], rows),
  );
}

/**
 * @param {Change | undefined} change
 * @param {Record<string, string>} commands Each opens the pair of runs of a seed.
 * @param {Side[]} sides
 */
export function changeSection(change, commands, sides) {
  if (!change)
    return section(
      "change",
      "Not compared",
      sides.length > 1 ? "No seed came to an end in both." : `Only ${sides[0].folder} has this.`,
    );
  const moved = [...change.wins, ...change.endings, ...change.metrics].filter(
    (shift) => shift.moved,
  );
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
    boundsText(shift.interval),
    make(
      "div",
      { className: "seeds" },
      ...shift.seeds
        .map((one) => one.seed_text ?? String(one.seed))
        .map((seed) => seedLink(seed, commands[seed])),
    ),
  ]);
  const unshared = change.unshared_metrics.map((metric) => [
    metric,
    ...sides.map(({ entry }) => {
      const mean = entry.metrics.find(({ name }) => name === metric)?.mean;
      return mean === undefined ? "-" : figure(mean);
    }),
  ]);
  return section(
    "change",
    `${moved.length > 0 ? "What moved" : "Nothing moved for sure"} in ${change.scenario}${change.variant && ` with ${change.variant}`}`,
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
    make("code", {}, moved.length > 0 ? "" : (Object.values(commands)[0] ?? "")),
    ...(unshared.length > 0
      ? [
          make("h3", {}, "Metrics that only one folder has"),
          Object.assign(tableOf(["Metric", "A", "B"], unshared), { id: "unshared" }),
        ]
      : []),
  );
}

/** @param {{folder: string, coverage: Coverage}} batch */
export function coverageSection({ folder, coverage: { total, never_fired: unused } }) {
  return section(
    "coverage",
    "Coverage",
    `${total - unused.length} of ${total} rules, skills, reasons and nodes fired in all of ${folder}.${unused.length > 0 ? " These never did:" : ""}`,
    tableOf(
      ["Where", "Kind", "Name"],
      unused.map((probe) => [`${probe.file}:${probe.line}`, probe.kind, probe.name]),
    ),
  );
}

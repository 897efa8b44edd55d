import { curveChart, intervalChart } from "./charts.js";
import { boundsText, figure, make } from "./common.js";
import { section } from "./sections.js";
import { approximationsTitle } from "./summary.js";
import { tableOf } from "./tables.js";

/**
 * @typedef {(number | null)[]} Bounds Null is no bound.
 * @typedef {{scenario?: string, metric: string, target: number | string, reached: boolean, achieved: number, interval: Bounds}} Target
 * @typedef {{file: string, reached: boolean, values: Record<string, number>, runs: number, confirmed_on?: string | null,
 *   value_interval?: Bounds | null, why_not?: string | null, broken?: string, targets: Target[],
 *   tried: {values: Record<string, number>, achieved: number, interval: Bounds, runs: number}[]}} Tuning
 * @typedef {number | number[]} Amount One number, or a range.
 * @typedef {{key: string, effect: number, interval: Bounds, value: Amount, low: Amount, high: Amount, changes_behaviour: boolean}} Effect
 * @typedef {{file: string, scenario?: string, metric: string, base: number | null, variants: number, runs: number,
 *   effects: Effect[], unknown: string[], unmeasured: string[]}} Sensitivity
 * @typedef {(Tuning | Sensitivity) & {approximations: string[], warnings: string[], stopped?: string | null}} Study
 */

/**
 * @param {number} value
 * @param {Bounds} bounds
 */
function estimateOf(value, [low, high]) {
  return { value, low: low ?? value, high: high ?? value };
}

/** @param {{scenario?: string, metric: string}} aim */
function aimName({ scenario, metric }) {
  return scenario ? `${metric} in ${scenario}` : metric;
}

/** @param {Tuning} tuning */
function tuningTitle({ reached, values, confirmed_on: seeds }) {
  const answer = Object.entries(values)
    .map((pair) => pair.join("="))
    .join(" ");
  if (reached) return answer;
  if (!answer) return "no answer yet";
  return seeds ? `not reached; the nearest is ${answer}` : `the best so far is ${answer}`;
}

/** @param {Tuning} tuning */
function verdictOf({ reached, value_interval: range, why_not: why, broken }) {
  return [
    reached && range && `The right value is likely from ${range.join(" to ")}.`,
    why && `The target was not reached, as ${why}.`,
    ...(broken?.split("\n").map((line) => `It was not applied: ${line}`) ?? []),
  ].flatMap((line) => (line ? [make("p", { className: "verdict" }, line)] : []));
}

/**
 * @param {Tuning} tuning
 * @param {string} id
 */
function tuningSection(tuning, id) {
  const { file, reached, values, runs, confirmed_on: seeds, targets, tried } = tuning;
  const keys = Object.keys(values);
  const metric = targets.length > 0 ? aimName(targets[0]) : "";
  const target = targets[0]?.target;
  const curve = () =>
    curveChart(
      keys[0],
      tried.map((point) => String(point.values[keys[0]])),
      [{ name: "", rows: tried.map((point) => estimateOf(point.achieved, point.interval)) }],
      metric,
      {
        target: typeof target === "number" ? target : undefined,
        answer: {
          at: values[keys[0]],
          name: reached ? "answer" : "nearest",
          range: reached ? tuning.value_interval : null,
        },
      },
    );
  const basis = seeds
    ? `The figures are from the seeds ${seeds}, which the search did not use.`
    : "The figures are from the seeds that chose the value, so they may be luck.";
  return section(
    id,
    `Tuning: ${tuningTitle(tuning)}`,
    `From ${file}. ${keys.length > 0 ? basis : ""} It took ${figure(runs)} runs.`,
    ...verdictOf(tuning),
    tableOf(
      ["Metric", "Target", "Achieved", "95% interval", "Reached"],
      targets.map((aim) => [
        aimName(aim),
        String(aim.target),
        figure(aim.achieved),
        boundsText(aim.interval),
        aim.reached ? "yes" : "no",
      ]),
    ),
    ...(keys.length === 1 && tried.length > 0 ? [curve()] : []),
    tableOf(
      [...keys, "Runs", metric, "95% interval"],
      tried.map((point) => [
        ...keys.map((key) => String(point.values[key])),
        String(point.runs),
        figure(point.achieved),
        boundsText(point.interval),
      ]),
    ),
  );
}

/** @param {Effect} effect */
function effectRow({ key, low, value, high, effect, interval, changes_behaviour: changes }) {
  const doubt = (interval[0] ?? 0) <= 0 && (interval[1] ?? 0) >= 0 ? "may be chance" : "";
  return [
    key,
    ...[low, value, high].map((amount) =>
      Array.isArray(amount) ? `[${amount.join(", ")}]` : String(amount),
    ),
    figure(effect),
    boundsText(interval),
    changes ? doubt : "changes nothing",
  ];
}

/**
 * @param {Sensitivity} sensitivity
 * @param {string} id
 */
function sensitivitySection(sensitivity, id) {
  const { file, metric, base, variants, runs, effects, unknown, unmeasured } = sensitivity;
  const drawn = effects.slice(0, 14);
  const series = [{ name: "", rows: drawn.map((one) => estimateOf(one.effect, one.interval)) }];
  /** @type {(keys: string[], remark: string) => string[][]} */
  const blankRows = (keys, remark) => keys.map((key) => [key, "", "", "", "?", "", remark]);
  return section(
    id,
    `What moves ${aimName(sensitivity)}`,
    `From ${file}. ${base === null ? "" : `${metric} is ${figure(base)}, and an effect is what one nudge up adds to that.`} It took ${variants} variants and ${figure(runs)} runs.`,
    ...(drawn.length > 0
      ? [
          intervalChart(
            drawn.map((one) => one.key),
            series,
            `effect on ${metric}`,
            { suggestedMin: 0, suggestedMax: 0 },
          ),
        ]
      : []),
    tableOf(
      ["Key", "Down", "As it is", "Up", "Effect", "95% interval", "Remark"],
      [
        ...effects.map(effectRow),
        ...blankRows(unknown, "could not be measured"),
        ...blankRows(unmeasured, "not measured yet"),
      ],
    ),
  );
}

/**
 * @param {Study} study
 * @param {number} index
 */
export function studySection(study, index) {
  const id = `study-${index}`;
  const element = "effects" in study ? sensitivitySection(study, id) : tuningSection(study, id);
  const stop =
    study.stopped === "budget"
      ? "The search stopped, as its budget of runs was spent."
      : "The search was interrupted.";
  /** @type {(title: string, lines: string[]) => Node[]} */
  const list = (title, lines) =>
    lines.length > 0
      ? [make("h3", {}, title), make("ul", {}, ...lines.map((line) => make("li", {}, line)))]
      : [];
  element.children[1].after(
    ...list("Warnings", [...(study.stopped ? [stop] : []), ...study.warnings]),
  );
  element.append(...list(approximationsTitle, study.approximations));
  return element;
}

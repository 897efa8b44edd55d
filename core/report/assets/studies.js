import { curveChart, intervalChart } from "./charts.js";
import { boundsText, figure, make } from "./common.js";
import { section } from "./sections.js";
import { approximationsTitle } from "./summary.js";
import { tableOf } from "./tables.js";

/**
 * @typedef {(number | null)[]} Bounds Null is no bound.
 * @typedef {{file: string, reached: boolean, values: Record<string, number>, runs: number, confirmed_on: string,
 *   targets: {metric: string, target: number | string, reached: boolean, achieved: number, interval: Bounds}[],
 *   tried: {values: Record<string, number>, achieved: number, interval: Bounds, runs: number}[]}} Tuning
 * @typedef {{file: string, metric: string, base: number, variants: number, runs: number, effects: {key: string,
 *   effect: number, interval: Bounds, value: number, low: number, high: number, changes_behaviour: boolean}[]}} Sensitivity
 * @typedef {(Tuning | Sensitivity) & {approximations: string[]}} Study
 */

/**
 * @param {number} value
 * @param {Bounds} bounds
 */
function estimateOf(value, [low, high]) {
  return { value, low: low ?? value, high: high ?? value };
}

/**
 * @param {Tuning} tuning
 * @param {string} id
 */
function tuningSection({ file, reached, values, runs, confirmed_on: seeds, targets, tried }, id) {
  const keys = Object.keys(values);
  const metric = targets[0]?.metric ?? "";
  const answer = keys.map((key) => `${key}=${values[key]}`).join(" ");
  const curve = [
    { name: "", rows: tried.map((point) => estimateOf(point.achieved, point.interval)) },
  ];
  return section(
    id,
    `Tuning: ${reached ? answer : `not reached; the nearest is ${answer}`}`,
    `From ${file}. The answer was confirmed on the seeds ${seeds}, which the search did not use. It took ${figure(runs)} runs.`,
    tableOf(
      ["Metric", "Target", "Achieved", "95% interval", "Reached"],
      targets.map((aim) => [
        aim.metric,
        String(aim.target),
        figure(aim.achieved),
        boundsText(aim.interval),
        aim.reached ? "yes" : "no",
      ]),
    ),
    ...(keys.length === 1 && tried.length > 0
      ? [
          curveChart(
            keys[0],
            tried.map((point) => String(point.values[keys[0]])),
            curve,
            metric,
          ),
        ]
      : []),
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

/**
 * @param {Sensitivity} sensitivity
 * @param {string} id
 */
function sensitivitySection({ file, metric, base, variants, runs, effects }, id) {
  const drawn = effects.slice(0, 14);
  const series = [{ name: "", rows: drawn.map((one) => estimateOf(one.effect, one.interval)) }];
  const rows = effects.map(
    ({ key, low, value, high, effect, interval, changes_behaviour: changes }) => [
      key,
      ...[low, value, high].map(String),
      figure(effect),
      boundsText(interval),
      low === high
        ? "not tried"
        : !changes
          ? "changes nothing"
          : (interval[0] ?? 0) <= 0 && (interval[1] ?? 0) >= 0
            ? "may be chance"
            : "",
    ],
  );
  return section(
    id,
    `What moves ${metric}`,
    `From ${file}. ${metric} is ${figure(base)}, and an effect is what one nudge up adds to that. It took ${variants} variants and ${figure(runs)} runs.`,
    intervalChart(
      drawn.map((one) => one.key),
      series,
      `effect on ${metric}`,
      { suggestedMin: 0, suggestedMax: 0 },
    ),
    tableOf(["Key", "Down", "As it is", "Up", "Effect", "95% interval", "Remark"], rows),
  );
}

/**
 * @param {Study} study
 * @param {number} index
 */
export function studySection(study, index) {
  const id = `study-${index}`;
  const element = "effects" in study ? sensitivitySection(study, id) : tuningSection(study, id);
  const items = study.approximations.map((line) => make("li", {}, line));
  if (items.length > 0)
    element.append(make("h3", {}, approximationsTitle), make("ul", {}, ...items));
  return element;
}

import { intervalChart } from "./charts.js";
import { colour, make } from "./common.js";
import { section } from "./sections.js";
import { headOf, tableOf } from "./tables.js";

/**
 * @typedef {{wins: number, draws: number, timeouts: number, losses: number}} Games
 * @typedef {Games & {name: string, rating: number, interval: number[] | null, mix_interval: number[]}} Entrant
 * @typedef {Games & {a: string, b: string, score: number, interval: number[], better: string}} Pair
 * @typedef {{scenario: string, variant: string, seeds: number, entrants: Entrant[], pairs: Pair[],
 *   mix: Record<string, number>, answers: string[]}} Tournament
 */

/** @param {number} share */
const wholePercent = (share) => `${Math.round(100 * share)}%`;

/**
 * How `name` did in a pair.
 * @param {Pair | undefined} pair
 * @param {string} name
 */
function pairCell(pair, name) {
  if (!pair) return make("td", { className: "faint" }, "-");
  const isFirst = pair.a === name;
  const rounded = Math.round(100 * pair.score) / 100;
  const score = isFirst ? rounded : 1 - rounded;
  const [wins, losses] = isFirst ? [pair.wins, pair.losses] : [pair.losses, pair.wins];
  const cell = make(
    "td",
    {},
    make("b", {}, wholePercent(score), pair.better === "unknown" ? "?" : ""),
    make("br"),
    make("small", {}, [wins, pair.draws, pair.timeouts, losses].join("/")),
  );
  if (["a", "b"].includes(pair.better))
    cell.style.background = `color-mix(in srgb, ${colour(score > 0.5 ? "blue" : "orange")} ${10 + 60 * Math.abs(score - 0.5)}%, transparent)`;
  return cell;
}

/** @param {Tournament} tournament */
function crossTable({ entrants, pairs }) {
  const names = entrants.map(({ name }) => name);
  const byNames = new Map(pairs.map((pair) => [JSON.stringify([pair.a, pair.b].sort()), pair]));
  const rows = names.map((name) =>
    make(
      "tr",
      {},
      make("th", { scope: "row" }, name),
      ...names.map((other) => pairCell(byNames.get(JSON.stringify([name, other].sort())), name)),
    ),
  );
  return make(
    "div",
    { className: "scroll", tabIndex: 0 },
    make("table", { className: "grid" }, headOf(["", ...names]), make("tbody", {}, ...rows)),
  );
}

/**
 * @param {Tournament} tournament
 * @param {string} folder
 * @param {string} id
 */
export function tournamentSection(tournament, folder, id) {
  const { scenario, variant, seeds, entrants, mix, answers } = tournament;
  const ratings = entrants.map(({ rating, interval }) => ({
    value: rating,
    low: interval?.[0] ?? rating,
    high: interval?.[1] ?? rating,
  }));
  return section(
    id,
    `Tournament: ${scenario}${variant && ` with ${variant}`}`,
    `From ${folder}. Every pair played from both sides, on ${seeds} seed${seeds === 1 ? "" : "s"}.`,
    make("ul", {}, ...answers.map((answer) => make("li", {}, answer))),
    make("h3", {}, "Each row against each column"),
    make(
      "p",
      { className: "faint" },
      "A cell has the row's score, and its wins, draws, timeouts and losses. A draw or a timeout scores half. ? marks a pair that the seeds can't settle.",
    ),
    crossTable(tournament),
    make("h3", {}, "Ratings"),
    intervalChart(
      entrants.map(({ name }) => name),
      [{ name: "", rows: ratings }],
      "rating",
      { suggestedMin: 0, suggestedMax: 0 },
    ),
    tableOf(
      ["Entrant", "Rating", "95% interval", "In the best mix", "95% interval"],
      entrants.map(({ name, rating, interval, mix_interval: shares }) => [
        name,
        String(Math.round(rating)),
        interval?.map(Math.round).join(" to ") ?? "-",
        wholePercent(mix[name]),
        shares.map(wholePercent).join(" to "),
      ]),
    ),
  );
}

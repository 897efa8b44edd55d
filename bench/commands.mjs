// Times every command on a small input and on one ten times as large, and prints the worst gaps first.
// Usage: node bench/commands.mjs SKIRMISH [ROUNDS [PATTERN]]
import { execFileSync } from "node:child_process";
import { mkdtempSync, rmSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { allCases } from "./cases.mjs";
import { Inputs } from "./inputs.mjs";

/** @typedef {import("./inputs.mjs").Words} Words */

const [program, rounds = "3", pattern = ""] = process.argv.slice(2);
const inputs = new Inputs(program, mkdtempSync(join(tmpdir(), "skirmish-bench-")));

/** How many times as long ten times the input may take. */
const mostGrowth = 13;

/**
 * The least seconds of each group of commands. The groups take turns, so that all meet the same noise.
 * @param {Words[][]} groups
 */
function time(groups) {
  const least = groups.map(() => Infinity);
  for (let round = 0; round < Number(rounds); ++round) {
    groups.forEach((commands, i) => {
      let seconds = 0;
      for (const words of commands) {
        seconds += inputs.run(words);
        rmSync(inputs.out, { recursive: true, force: true });
      }
      least[i] = Math.min(least[i], seconds);
    });
  }
  return least;
}

/**
 * Its gap is how far the worse of its ratios goes toward that ratio's limit.
 * @param {import("./cases.mjs").Case} one
 */
function measure({ name, words, against, hasOneSize }) {
  if (hasOneSize) return { gap: 0, cells: [name, time([[words(1)]])[0].toFixed(3)] };
  const yardstick = against?.();
  const [small, large, other] = time([[words(1)], [words(10)], yardstick?.commands ?? []]);
  const cells = [name, small.toFixed(3), large.toFixed(3), (large / small).toFixed(1)];
  if (yardstick)
    cells.push(`${(large / other).toFixed(2)} x ${yardstick.name} (at most ${yardstick.most})`);
  const gap = Math.max(large / small / mostGrowth, yardstick ? large / other / yardstick.most : 0);
  return { gap, cells };
}

/**
 * A case that fails comes first, and the others are still timed.
 * @param {import("./cases.mjs").Case} one
 */
function tryToMeasure(one) {
  try {
    return measure(one);
  } catch (error) {
    console.error(String(error));
    process.exitCode = 1;
    return { gap: Infinity, cells: [one.name, "failed"] };
  }
}

/** @param {import("./cases.mjs").Case[]} cases */
function requireEveryCommand(cases) {
  const timed = new Set(cases.map(({ name }) => name.split(/[ ,]/)[0]));
  const help = execFileSync(program, ["--help"], { encoding: "utf8" });
  for (const [, command] of help.matchAll(/^ {2}([a-z]+) {2}/gm)) {
    if (!timed.has(command)) throw new Error(`bench/cases.mjs has no case for ${command}`);
  }
}

/** @param {string[]} cells */
function printRow(...cells) {
  const [gap, name, small, large = "", growth = "", against = ""] = cells;
  const figures = [small, large, growth].map((cell) => cell.padStart(8)).join("");
  console.log(`${gap.padStart(5)}  ${name.padEnd(44)}${figures}  ${against}`.trimEnd());
}

try {
  const all = allCases(inputs);
  requireEveryCommand(all);
  const cases = all.filter(({ name }) => new RegExp(pattern).test(name));
  const rows = cases.filter(({ lacks }) => !lacks).map(tryToMeasure);
  console.log(`A gap above 1 is over a limit. Growth may be at most ${mostGrowth}.`);
  printRow("gap", "case, at its small size", "seconds", "at 10x", "growth", "at 10x, against");
  for (const { gap, cells } of rows.sort((a, b) => b.gap - a.gap))
    printRow(gap > 0 && gap < Infinity ? gap.toFixed(2) : "", ...cells);
  for (const { name, lacks } of cases) {
    if (lacks) console.log(`Skipped, as there is no ${lacks}: ${name}`);
  }
} finally {
  rmSync(inputs.folder, { recursive: true });
}

import assert from "node:assert/strict";
import { readFileSync } from "node:fs";
import { join } from "node:path";
import { test } from "node:test";
import { cells, folder, open, root, shoot, skirmish } from "./harness.js";

const batch = (out, ...more) =>
  JSON.parse(
    skirmish(
      "run",
      join(root, "scenarios/script/duel.toml"),
      "--seeds",
      "1..200",
      "--replays",
      "none",
      "--out",
      out,
      "--json",
      ...more,
    ),
  );
const chartData = (page, section) =>
  page.$eval(`${section} canvas`, (canvas) =>
    globalThis.Chart.getChart(canvas).data.datasets.map((set) => set.data),
  );

test("a batch's report has its win rates, distributions, outlying seeds and coverage", async (t) => {
  const {
    scenarios: [summary],
    coverage,
  } = batch("<i>one", "--coverage");
  skirmish("report", "<i>one", "--out", "one.html");
  const page = await open(t, "one.html");
  assert.equal(await page.textContent("h1"), "<i>one");
  const wins = Object.fromEntries(await cells(page, "#wins"));
  for (const [winner, count] of Object.entries(summary.wins))
    assert.equal(parseFloat(wins[winner]), count / 2);

  await page.selectOption("#metric", "all.damage_dealt");
  const rows = readFileSync(join(folder, "<i>one/metrics.csv"), "utf8")
    .split("\n")
    .map((line) => line.split(","))
    .filter((row) => row[3] === "all" && row[4] === "damage_dealt");
  const highest = rows.reduce((best, row) => (Number(row[5]) > Number(best[5]) ? row : best));
  assert.equal((await cells(page, "#distribution"))[1][4], `${highest[5]} (seed ${highest[2]})`);
  const [steps] = await chartData(page, "#distribution");
  assert.ok(Math.abs(steps.reduce((sum, point) => sum + point.y, 0) / 2 - 100) < 1e-9);

  const [, [seed, metric, value, , , command]] = await cells(page, "#outliers");
  assert.ok(command.includes(`'<i>one/resolved/duel.toml' --seed ${seed}`));
  const again = JSON.parse(skirmish("run", "<i>one/resolved/duel.toml", "--seed", seed, "--json"))
    .scenarios[0];
  assert.ok(
    Math.abs(
      (metric === "ticks" ? again.ticks : again.metrics[metric]).mean / value.replaceAll(",", "") -
        1,
    ) < 1e-3,
  );
  assert.deepEqual(
    (await cells(page, "#coverage")).slice(1).map((row) => row[2]),
    coverage.never_fired.map((probe) => probe.name),
  );
  await shoot(page, "batch");
});

test("a sweep is a curve through its means, within a band", async (t) => {
  const { scenarios } = batch(
    "sweep",
    "--sweep",
    "types.knight.hp=90..210:30",
    "--sweep",
    "tick_ms=40,100",
  );
  skirmish("report", "sweep", "--out", "sweep.html");
  const page = await open(t, "sweep.html", "dark");
  const [curve, low, high] = await chartData(page, "#sweep");
  const own = scenarios.filter(({ variant }) => variant.endsWith("=40"));
  assert.deepEqual(
    curve.map((point) => point.x),
    [90, 120, 150, 180, 210],
  );
  curve.forEach(({ y }, i) => {
    assert.ok(Math.abs(y - (own[i].wins.north ?? 0) / 2) < 1e-9);
    assert.ok(low[i].y <= y + 1e-9 && y <= high[i].y + 1e-9 && low[i].y < high[i].y);
  });
  await shoot(page, "sweep");
});

test("a comparison lists what compare says has moved", async (t) => {
  batch("a");
  batch("b", "--set", "types.knight.hp=190");
  const [{ wins, metrics }] = JSON.parse(skirmish("compare", "a", "b", "--json")).scenarios;
  skirmish("report", "a", "b", "--out", "change.html");
  const page = await open(t, "change.html");
  const moved = [...wins, ...metrics].filter((shift) => shift.moved).map((shift) => shift.metric);
  assert.ok(moved.length > 0);
  assert.deepEqual(
    (await cells(page, "#change")).slice(1).map((row) => row[0]),
    moved,
  );
  await shoot(page, "change");
});

test("a seed that a double would round is shown exactly", async (t) => {
  const seeds = "9007199254740993..9007199254741033";
  const run = (out, ...more) =>
    skirmish(
      "run",
      join(root, "scenarios/script/duel.toml"),
      "--seeds",
      seeds,
      "--out",
      out,
      ...more,
    );
  run("vast-a");
  run("vast-b", "--set", "types.knight.hp=20");
  const [{ wins }] = JSON.parse(skirmish("compare", "vast-a", "vast-b", "--json")).scenarios;
  skirmish("report", "vast-a", "vast-b", "--out", "vast.html");
  const page = await open(t, "vast.html");
  const exact = wins[0].seeds.map((one) => one.seed_text);
  assert.ok(exact.some((seed) => String(Number(seed)) !== seed));
  assert.equal((await cells(page, "#change"))[1][5], exact.join(", "));
});

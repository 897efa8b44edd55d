import assert from "node:assert/strict";
import { readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { test } from "node:test";
import { brawl, chartData, items } from "./report_harness.js";
import { cells, folder, open, root, runPrinted, scenario, shoot, skirmish } from "./harness.js";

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

test("a batch's report has its win rates, distributions, outlying seeds and coverage", async (t) => {
  const {
    scenarios: [summary],
    coverage,
  } = batch("<i>one", "--coverage");
  skirmish("report", "<i>one", "--out", "one.html");
  const page = await open(t, "one.html");
  assert.equal(await page.textContent("h1"), "<i>one");
  const wins = Object.fromEntries(await cells(page, "#outcomes"));
  for (const [winner, count] of Object.entries(summary.wins))
    assert.equal(parseFloat(wins[winner]), count / 2);

  await page.selectOption("#metric", "all.damage_dealt");
  const rows = readFileSync(join(folder, "<i>one/metrics.csv"), "utf8")
    .split("\n")
    .map((line) => line.split(","))
    .filter((row) => row[3] === "all" && row[4] === "damage_dealt");
  const highest = rows.reduce((best, row) => (Number(row[5]) > Number(best[5]) ? row : best));
  assert.equal(
    await page.locator("#distribution summary").last().textContent(),
    `${highest[5]} (seed ${highest[2]})`,
  );
  const [steps] = await chartData(page, "#distribution");
  assert.ok(Math.abs(steps.reduce((sum, point) => sum + point.y, 0) / 2 - 100) < 1e-9);

  const [, [, seed, metric, value, , , command]] = await cells(page, "#outliers");
  assert.match(runPrinted(command), /opened .*view\.html/);
  assert.equal(await (await open(t, "view.html")).textContent("h1"), `duel, seed ${seed}`);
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
  await page.selectOption("#side", "north");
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
  assert.deepEqual(
    await page.locator("#change .seeds").first().locator("summary").allTextContents(),
    exact,
  );
});

const datasets = (page) =>
  page.$eval("#sweep canvas", (canvas) => globalThis.Chart.getChart(canvas).data.datasets);

test("a sweep's curve is of the side that the reader picks, shared wins included", async (t) => {
  const { scenarios } = JSON.parse(
    skirmish(
      "run",
      scenario("tactics/crossing"),
      "--seeds",
      "1..20",
      "--sweep",
      "types.raider.hp=40..160:60",
      "--out",
      "cross",
      "--json",
    ),
  );
  skirmish("report", "cross", "--sample", 0, "--out", "cross.html");
  const page = await open(t, "cross.html");
  const shares = (side) =>
    scenarios.map(({ wins }) =>
      Object.entries(wins).reduce(
        (sum, [names, count]) => sum + (names.split("+").includes(side) ? 5 * count : 0),
        0,
      ),
    );
  assert.ok(scenarios.some(({ wins }) => Object.keys(wins).some((names) => names.includes("+"))));
  const drawn = async () => (await chartData(page, "#sweep"))[0].map(({ y }) => Math.round(y));
  assert.notDeepEqual(await drawn(), [0, 0, 0]);
  for (const side of ["patrol", "militia"]) {
    await page.selectOption("#side", side);
    assert.deepEqual(await drawn(), shares(side));
  }
  assert.ok((await page.locator("#metric option").count()) < 150);
  assert.ok((await page.locator("#metric optgroup").count()) > 2);
});

test("a report of two folders opens on what moved, and keeps what only one has", async (t) => {
  skirmish(
    "run",
    brawl("calm", 100),
    brawl("gone", 100),
    brawl("zeal", 20),
    "--seeds",
    "1..30",
    "--out",
    "old",
  );
  skirmish(
    "run",
    brawl("calm", 100),
    brawl("fresh", 100),
    brawl("zeal", 400),
    "--seeds",
    "1..30",
    "--out",
    "new",
  );
  const { findings } = JSON.parse(skirmish("report", "old", "new", "--out", "two.html", "--json"));
  const page = await open(t, "two.html");
  const moved = findings.filter(({ kind }) => kind === "moved");
  assert.deepEqual(
    moved.map((one) => one.scenario),
    ["zeal", "gone", "fresh"],
  );
  assert.match(moved[0].text, /wins.a went from 0% to 100%/);
  assert.match(moved[1].text, /30 of 30 runs can't be compared: only in old/);
  assert.deepEqual(
    await items(page, "moved"),
    moved.map((one) => `${one.scenario}: ${one.text}${one.command}`),
  );
  assert.ok(
    skirmish("report", "old", "new", "--out", "two.html").includes(`zeal: ${moved[0].text}`),
  );
  assert.equal(await page.textContent("#change h2"), "What moved in zeal");
  await page.click("#moved button:text('gone')");
  assert.match(await page.textContent("#change"), /Only A \(old\) has this/);
  runPrinted(moved[0].command);
  assert.deepEqual((await cells(await open(t, "view.html"), "#changes"))[1], [
    "types.a.hp",
    "20",
    "400",
  ]);
});

test("two sweeps are two labelled curves", async (t) => {
  for (const hp of [80, 130])
    skirmish(
      "run",
      brawl("pair", hp),
      "--seeds",
      "1..20",
      "--sweep",
      "types.b.hp=60,100,140",
      "--out",
      `at${hp}`,
    );
  skirmish("report", "at80", "at130", "--out", "curves.html");
  const curves = (await datasets(await open(t, "curves.html"))).filter(({ label }) => label);
  assert.deepEqual(
    curves.map(({ label }) => label),
    ["A (at80)", "B (at130)"],
  );
  assert.ok(curves[0].data[1].y < curves[1].data[1].y);
});

test("a sweep of two keys has a grid, its failures at the top, and seven bands to see through", async (t) => {
  const file = brawl("wide", 100, 'expect = [{ metric = "a.deaths", max = 0 }]');
  const { scenarios, failed_runs: failed } = JSON.parse(
    skirmish(
      "run",
      file,
      "--seeds",
      "1..10",
      "--sweep",
      "types.b.hp=10,100,900",
      "--sweep",
      "types.a.hp=70..130:10",
      "--out",
      "wide",
      "--json",
    ),
  );
  assert.ok(scenarios[0].failed_runs === 0 && failed > 0);
  skirmish("report", "wide", "--out", "wide.html");
  const page = await open(t, "wide.html");
  assert.match((await items(page, "failed"))[0], new RegExp(`${failed} of 210 runs failed`));
  const bands = (await datasets(page))
    .filter(({ fill }) => fill)
    .map(({ backgroundColor }) => backgroundColor);
  assert.equal(bands.filter((band) => /^#\w{6}30$/.test(band)).length, 7);
  await page.selectOption("#side", "a");
  const [[, ...across], ...rows] = (await cells(page, ".grid")).slice(0, 8);
  for (const { variant, wins, failed_runs: own } of scenarios) {
    const [x, y] = variant.match(/\d+/g);
    const cell = rows.find(([down]) => down === y)[across.indexOf(x) + 1];
    assert.equal(cell, `${(10 * (wins.a ?? 0)).toFixed(1)}%${own > 0 ? " ✗" : ""}`);
  }
});

test("runs that stop with an error have no mean, and timeouts are explained", async (t) => {
  writeFileSync(
    join(folder, "loop.lua"),
    "return { params = { rounds = 0 }, reasons = { 'count' }, think = function(me, _, params) me:because('count') for _ = 1, params.rounds do end end }",
  );
  const file = brawl("limit", 100, `types.c = { model = "lua", hp = 1, ai.script = "loop.lua" }`);
  writeFileSync(
    join(folder, file),
    readFileSync(join(folder, file), "utf8").replace(
      "spawn = [",
      'spawn = [{ name = "z", type = "c", faction = "b", at = [7, 3] }, ',
    ),
  );
  runPrinted(
    `skirmish run ${file} --seeds 1..4 --set ticks=9 --sweep types.c.ai.rounds=1,1000000000 --out limit; true`,
  );
  skirmish("report", "limit", "--out", "limit.html");
  const page = await open(t, "limit.html");
  assert.match((await items(page, "failed"))[0], /4 of 8 runs stopped with an error/);
  assert.deepEqual(
    (await chartData(page, "#sweep"))[0].map(({ y }) => y),
    [9, null],
  );
  assert.match(await page.textContent("#distribution"), /4 of 4 runs stopped with an error/);
  assert.equal(await page.locator("#distribution td").count(), 0);
  assert.match(await page.textContent("#wins"), /a timeout if/);
});

test("the report and the viewer tell draws from timeouts", async (t) => {
  // Each needs ten blows, and strikes every ten ticks.
  const even = ["--set", "skills.hit.damage=10", "--seeds", "1..2"];
  for (const [ending, ticks] of [
    ["draw", 600],
    ["timeout", 50],
  ]) {
    skirmish("run", brawl("even", 100), ...even, "--ticks", ticks, "--out", ending);
    skirmish("view", `${ending}/replays/even/1.skr`, "--out", `${ending}.html`);
    const viewer = await open(t, `${ending}.html`);
    await viewer.keyboard.press("End");
    await viewer.locator(".board p", { hasText: ` · ${ending}` }).waitFor();
  }
  skirmish("report", "draw", "timeout", "--out", "endings.html");
  const page = await open(t, "endings.html");
  assert.match(await page.textContent("#outcomes"), /draw100\.0%.*-timeout-100\.0%/);
});

for (const replays of ["all", "none"]) {
  test(`heat maps count each death and each tick alive, with --replays ${replays}`, async (t) => {
    const [{ ticks }] = JSON.parse(
      skirmish(
        "run",
        brawl("heat", 900),
        "--seeds",
        "1..3",
        "--replays",
        replays,
        "--out",
        `heat-${replays}`,
        "--json",
      ),
    ).scenarios;
    skirmish("report", `heat-${replays}`, "--out", "heat.html");
    const page = await open(t, "heat.html");
    assert.match(await page.textContent("#heat"), /Where they died: 3 deaths/);
    const { x, y, columns, sides } = await page.$eval(
      "#data",
      (data) => JSON.parse(data.text).batches[0].entries[0].heat,
    );
    const cell = (at) => (1 - y) * columns + at - x;
    const lived = Math.round(3 * ticks.mean);
    assert.deepEqual(sides, [
      { name: "a", stood: [cell(1), lived], died: [] },
      { name: "b", stood: [cell(2), lived - 3], died: [cell(2), 3] },
    ]);
  });
}

test("the results of tune and sensitivity are shown, and other JSON is refused", async (t) => {
  const save = (file, ...command) => {
    writeFileSync(join(folder, file), skirmish(...command, "--json"));
    return JSON.parse(readFileSync(join(folder, file), "utf8"));
  };
  const tuning = save(
    "tune.json",
    "tune",
    brawl("ask", 100),
    "--vary",
    "types.a.hp=50..200",
    "--target",
    "wins.a=0.7:0.1",
  );
  const { effects } = save(
    "keys.json",
    "sensitivity",
    "ask.toml",
    "--metric",
    "ticks",
    "--keys",
    "*.hp",
    "--seeds",
    "1..20",
  );
  skirmish("report", "tune.json", "keys.json", "--out", "ask.html");
  const page = await open(t, "ask.html");
  assert.equal(
    await page.textContent("#study-0 h2"),
    `Tuning: types.a.hp=${tuning.values["types.a.hp"]}`,
  );
  assert.deepEqual(
    (await chartData(page, "#study-0"))[0].map(({ y }) => y).sort(),
    tuning.tried.map((point) => point.achieved).sort(),
  );
  assert.deepEqual(
    (await cells(page, "#study-1")).slice(1).map(([key]) => key),
    effects.map(({ key }) => key),
  );
  await shoot(page, "studies");
  save("run.json", "run", "ask.toml");
  assert.match(
    runPrinted("skirmish report run.json 2>&1; true"),
    /run.json: this is not what tune.*"reached"/,
  );
});

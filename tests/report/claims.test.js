// A report claims no more than was checked, and says whose each figure is.
import assert from "node:assert/strict";
import { writeFileSync } from "node:fs";
import { join } from "node:path";
import { test } from "node:test";
import { cells, folder, open, runPrinted, scenario, shoot, skirmish } from "./harness.js";
import { brawl, items } from "./report_harness.js";

const headings = (page) => page.locator("#summary h3").allTextContents();

async function reportOn(t, ...inputs) {
  skirmish("report", ...inputs, "--out", "report.html");
  return open(t, "report.html");
}

test("a batch in which every run timed out gets no all-clear", async (t) => {
  skirmish(
    "run",
    scenario("hate/raid"),
    "--set",
    "expect=[]",
    "--ticks",
    200,
    "--sweep",
    "types.drake.hp=44000..50000:3000",
    "--out",
    "slow",
  );
  const page = await reportOn(t, "slow");
  assert.deepEqual(await headings(page), ["No run stopped with an error", "What looks odd"]);
  assert.match((await items(page, "odd"))[0], /(\d+) of \1 runs were timeouts/);
  assert.match(await page.textContent("#failed-scope"), /no expectations/);
});

test("the all-clear says how many runs were watched, and some are in any sweep", async (t) => {
  const file = brawl("many", 900, 'expect = [{ metric = "a.deaths", max = 0 }]');
  skirmish("run", file, "--sweep", "types.b.hp=1..201", "--out", "many", "--replays", "none");
  const page = await reportOn(t, "many");
  assert.deepEqual(await headings(page), [
    "Nothing failed",
    "Nothing looks odd in what was checked",
  ]);
  assert.match(
    await page.textContent("#odd-scope"),
    /All 201 runs .* 200 were watched for anomalies, in 200 of the 201/,
  );
  const blind = await reportOn(t, "many", "--sample", 0);
  assert.equal((await headings(blind))[1], "No odd endings or totals");
  assert.equal((await headings(await reportOn(t, "many", "--sample", 1)))[1], "Nothing looks odd");
});

test("a variant that fails an expectation on wins counts as failed, and a shard doesn't judge it", async (t) => {
  const run = [
    "run",
    brawl("share", 100, 'expect = [{ metric = "wins.a", min = 0.9 }]'),
    "--seeds",
    "1..4",
  ];
  skirmish(...run, "--sweep", "types.b.hp=1,900", "--sweep", "tick_ms=40,50", "--out", "share");
  const page = await reportOn(t, "share");
  assert.match(
    await page.textContent("#summary p"),
    /and 2 expectations on wins, draws or timeouts failed/,
  );
  assert.equal((await cells(page, "#summary"))[1][2], "2 expectations on outcomes");
  assert.deepEqual(
    (await cells(page, "#sweep table:not(.grid)")).slice(1).map((row) => row[3]),
    ["0", "0", "1 expectation on outcomes", "1 expectation on outcomes"],
  );
  assert.match((await cells(page, ".grid"))[1][2], /✗/);

  skirmish(...run, "--set", "types.b.hp=900", "--shard", "0/2", "--out", "half");
  const half = await reportOn(t, "half");
  assert.equal((await headings(half))[0], "No run failed");
  assert.match(await half.textContent("#failed-scope"), /were not, as they need all shards/);
});

test("a variant's figures stand under its own name", async (t) => {
  skirmish(
    "run",
    brawl("pair", 100),
    "--seeds",
    "1..9",
    "--sweep",
    "types.b.hp=60,140",
    "--out",
    "own",
  );
  const page = await reportOn(t, "own");
  await page.selectOption("#variant", "types.b.hp=140");
  for (const part of ["#outcomes th", "#distribution td", "#heat h3", "#outliers td"])
    assert.match(
      (await page.locator(part).allTextContents()).join(),
      /pair with types.b.hp=140 in own/,
      part,
    );
});

test("of two folders, outliers are named, anomalies come once, and no metric is left out", async (t) => {
  const run = [
    "run",
    brawl("two", 100),
    "--seeds",
    "1..30",
    "--set",
    "types.b.hit=0",
    "--set",
    "types.b.hp=400",
  ];
  skirmish(...run, "--out", "old");
  skirmish(...run, "--set", "types.b.hp=450", "--set", "spawn.y.name=z", "--out", "new");
  const page = await reportOn(t, "old", "new");
  assert.deepEqual(
    new Set((await cells(page, "#outliers")).slice(1).map(([name]) => name)),
    new Set(["A (old)", "B (new)"]),
  );
  const anomalies = (await items(page, "odd")).filter((text) => text.includes("never_hits"));
  assert.equal(anomalies.length, 1);
  assert.match(anomalies[0], /in old, \d+ of 20 sampled runs and in new, 20 of 20 sampled runs/);
  const unshared = await cells(page, "#unshared");
  assert.deepEqual(
    unshared.filter(([name]) => name.endsWith(".deaths")),
    [
      ["y.deaths", "1", "-"],
      ["z.deaths", "-", "1"],
    ],
  );
  assert.match((await items(page, "moved")).join(), /some metrics are in only one folder/);

  const named = await page.$$eval(".seed", (seeds) =>
    seeds.map(({ children }) => [...children].map((part) => part.textContent)),
  );
  assert.ok(named.length > 4);
  for (const [text, command] of named)
    assert.match(command, new RegExp(`/${text.match(/(\d+)\)?$/)[1]}\\.skr --open$`));
  await page.locator("#change summary").first().click();
  runPrinted(await page.locator("#change details[open] code").innerText());
  assert.equal(await (await open(t, "view.html")).locator(".board").count(), 2);
  await shoot(page, "two-folders");
});

// The small side stands where the large one has stood for longer.
test("a heat map shows the picked side in its own colour, and gives a tile's count", async (t) => {
  skirmish(
    "run",
    brawl("heat", 100),
    "--set",
    "types.a.ai.fight=false",
    "--set",
    "types.b.ai.fight=false",
    "--ticks",
    100,
    "--set",
    "types.a.solid=false",
    "--set",
    "spawn.x.count=3",
    "--set",
    "spawn.x.at=[[2, 1], [2, 1], [5, 2]]",
    "--out",
    "heat",
  );
  const page = await reportOn(t, "heat");
  const [map, reading] = ["#heat canvas", "#heat output"].map((part) => page.locator(part).first());
  assert.equal(await reading.textContent(), "[2, 1]: ticks of a 200, b 100");
  for (const [side, colour] of [
    ["a", [0, 114, 178]],
    ["b", [213, 94, 0]],
  ]) {
    await page.selectOption("#heat-side", side);
    assert.deepEqual(
      await map.evaluate((canvas) => [
        ...canvas.getContext("2d").getImageData(2, 1, 1, 1).data.slice(0, 3),
      ]),
      colour,
    );
  }
  await page.selectOption("#heat-side", "a");
  const { width, height } = await map.boundingBox();
  await map.hover({ position: { x: (5.5 * width) / 8, y: (2.5 * height) / 4 } });
  assert.equal(await reading.textContent(), "[5, 2]: ticks of a 100");
  await map.press("ArrowUp");
  assert.equal(await reading.textContent(), "[5, 1]: no ticks");
});

test("in a game's runs, a unit is dead after its death event, and one with no position isn't idle", async (t) => {
  const lines = [
    { tick_ms: 1000 },
    { tick: 0, unit: "orc", faction: "a", position: [1, 1] },
    { tick: 0, unit: "ghost", faction: "b" },
    { tick: 0, unit: "elf", faction: "b", position: [2, 1] },
    { tick: 1, unit: "orc", event: "death" },
    ...[2, 5, 8].map((tick) => ({ tick, unit: "elf", event: "hit", target: "ghost", value: 1 })),
    { end: 60 },
  ];
  writeFileSync(
    join(folder, "game.jsonl"),
    lines.map((line) => `${JSON.stringify(line)}\n`).join(""),
  );
  writeFileSync(join(folder, "game.toml"), "[game]");
  skirmish("run", "game.toml", "--engine", "cat game.jsonl", "--out", "game");
  const page = await reportOn(t, "game");
  assert.deepEqual(await items(page, "odd"), []);
  await page.selectOption("#heat-side", "a");
  assert.equal(await page.locator("#heat output").first().textContent(), "[1, 1]: ticks of a 1");
});

test("at 390 px every row shows its name and all its figures", async (t) => {
  const run = [
    "run",
    scenario("hate/raid"),
    "--seeds",
    "1..9",
    "--sweep",
    "types.drake.ai.switch_margins=true,false",
    "--sweep",
    "types.drake.hp=9000..15000:1000",
  ];
  skirmish(...run, "--out", "narrow-a", "--replays", "none");
  skirmish(...run, "--set", "types.tank.hp=900", "--out", "narrow-b", "--replays", "none");
  const page = await reportOn(t, "narrow-a", "narrow-b", "--sample", 1);
  await page.selectOption("#key", "types.drake.hp");
  await page.setViewportSize({ width: 390, height: 760 });
  const hidden = await page.$$eval(".scroll", (holders) =>
    holders.flatMap((holder) => {
      holder.scrollLeft = 1e4;
      const { left, right } = holder.getBoundingClientRect();
      return [
        ...holder.querySelectorAll("tbody tr > :first-child, tbody tr > :last-child:not(:empty)"),
      ]
        .filter(
          (cell) =>
            cell.getBoundingClientRect().left < left - 1 ||
            cell.getBoundingClientRect().right > right + 1,
        )
        .map((cell) => cell.textContent);
    }),
  );
  assert.deepEqual(hidden, []);
  await page.waitForFunction(() => document.documentElement.scrollWidth <= innerWidth);
  await shoot(page, "report-narrow");
});

test("Back and a changed address change what is picked", async (t) => {
  skirmish("run", brawl("way", 100), "--sweep", "types.b.hp=60,100,140", "--out", "way");
  const page = await reportOn(t, "way");
  const shows = (hp) => page.locator("#outcomes th", { hasText: `hp=${hp} ` }).waitFor();
  await page.selectOption("#variant", "types.b.hp=100");
  await page.selectOption("#variant", "types.b.hp=140");
  await page.goBack();
  await shows(100);
  await page.goBack();
  await shows(60);
  await page.evaluate(() => (location.hash = "variant=types.b.hp%3D140&metric=all.deaths"));
  await shows(140);
  assert.equal(await page.textContent("#distribution h2"), "Distribution of all.deaths");
});

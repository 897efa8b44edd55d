import axe from "axe-core";
import assert from "node:assert/strict";
import { cpSync, mkdirSync, readFileSync, readdirSync, writeFileSync } from "node:fs";
import { dirname, join } from "node:path";
import { test } from "node:test";
import { cells, folder, open, root, runPrinted, shoot, skirmish, writtenBy } from "./harness.js";
import { brawl, chartData } from "./report_harness.js";

async function studyOf(t, ...command) {
  const text = skirmish(...command, "--json");
  writeFileSync(join(folder, "study.json"), text);
  skirmish("report", "study.json", "--out", "study.html");
  return [await open(t, "study.html"), JSON.parse(text)];
}

/** Follows a page of the manual, and gives the results that a report can show. */
function resultsOf(text) {
  const results = [];
  for (const [, language, block] of text.matchAll(/```(\w+)\n(.*?)```/gs)) {
    if (["toml", "csv", "lua"].includes(language)) {
      const file = join(folder, block.split(/\s/)[1]);
      mkdirSync(dirname(file), { recursive: true });
      writeFileSync(file, block);
    }
    if (language !== "sh") continue;
    for (const command of block.replaceAll("\\\n", " ").split(/\n(?=\S)/)) {
      const isStudy = /^skirmish (tune|sensitivity) /.test(command);
      const out = /^skirmish (?:run|tournament) .*--out (\S+)/.exec(command)?.[1];
      if (isStudy || out) results.push(out ?? `${results.length}.json`);
      runPrinted(isStudy ? `${command.trim()} --json >${results.at(-1)}` : command);
    }
  }
  return results;
}

cpSync(join(root, "scenarios/lua"), folder, { recursive: true });
const guides = readdirSync(join(root, "docs"))
  .filter((name) => name.endsWith(".md"))
  .map((name) => [name, readFileSync(join(root, "docs", name), "utf8")])
  .filter(([, text]) => /^skirmish (tune|sensitivity|tournament) /m.test(text));
assert.ok(guides.length >= 2);
for (const [name, text] of guides) {
  test(`the report shows every example of ${name}`, async (t) => {
    for (const result of resultsOf(text)) {
      skirmish("report", result, "--out", "example.html");
      const page = await open(t, "example.html");
      assert.ok((await page.locator("td").count()) > 0, result);
      assert.doesNotMatch(await page.textContent("#report"), /undefined|null|NaN|\[object/, result);
      await shoot(page, `${name}-${result.replace("/", "-")}`);
    }
  });
}

test("a key that is a range is shown as one, beside those that could not be measured", async (t) => {
  const ask = [
    "sensitivity",
    brawl("range", 100),
    "--metric",
    "ticks",
    "--keys",
    "*.damage,*.hp",
    "--seeds",
    "1..5",
  ];
  const [page] = await studyOf(t, ...ask, "--budget", 16);
  assert.deepEqual(
    (await cells(page, "#study-0"))
      .slice(1)
      .map((row) => [row[0], row[2], row[6].replace("may be chance", "")]),
    [
      ["skills.hit.damage", "[1, 19]", ""],
      ["types.a.hp", "", "not measured yet"],
      ["types.b.hp", "", "not measured yet"],
    ],
  );
  assert.match(await page.textContent("#study-0"), /budget of runs was spent/);
  await studyOf(t, ...ask, "--budget", 1);
});

test("a tuning has its likely range, and its curve marks the target and the answer", async (t) => {
  const [page, { values, value_interval: range }] = await studyOf(
    t,
    "tune",
    brawl("aim", 100),
    "--vary",
    "types.a.hp=50..200",
    "--target",
    "wins.a=0.7:0.1",
  );
  assert.equal(
    await page.textContent(".verdict"),
    `The right value is likely from ${range[0]} to ${range[1]}.`,
  );
  const written = await writtenBy(page, () =>
    page.$eval("canvas", (canvas) => globalThis.Chart.getChart(canvas).draw()),
  );
  const at = await page.$eval(
    "canvas",
    (canvas, answer) => {
      const { x, y } = globalThis.Chart.getChart(canvas).scales;
      return { x: x.getPixelForValue(answer), y: y.getPixelForValue(0.7) };
    },
    values["types.a.hp"],
  );
  assert.ok(
    Math.abs(written.find(({ text }) => text === `answer ${values["types.a.hp"]}`).x - at.x) < 6,
  );
  assert.ok(Math.abs(written.find(({ text }) => text === "target 0.7").y - at.y) < 15);
});

test("a tuning that fails has its reason and its warnings, and one that was stopped says so", async (t) => {
  const tune = [
    "tune",
    brawl("short", 100),
    "--set",
    "ticks=20",
    "--vary",
    "types.a.hp=50..200",
    "--target",
    "wins.a=0.7",
  ];
  const [page] = await studyOf(t, ...tune);
  assert.equal(
    await page.textContent(".verdict"),
    "The target was not reached, as it stays below the target over the whole range.",
  );
  assert.match(await page.textContent("#study-0 li"), /no losses, but timeouts/);
  for (const [budget, title] of [
    [1, /no answer yet/],
    [40, /the best so far is/],
  ])
    assert.match(
      await (await studyOf(t, ...tune, "--budget", budget))[0].textContent("#study-0 h2"),
      title,
    );
});

test("a tournament's table has each entrant against each other, wide and narrow", async (t) => {
  const entrants = { weak: 10, "even one": 100, twin: 100, strong: 900 };
  writeFileSync(
    join(folder, "cup.toml"),
    `ticks = 900
    stop = "one_side_left"
    map.size = [8, 4]
    factions = { a.b = "aggressive", b.a = "aggressive" }
    skills.hit = { kind = "melee", damage = [1, 19], cooldown_ms = 400 }
    tournament.sides = [{ faction = "a", at = [1, 1] }, { faction = "b", at = [2, 1] }]
    ${Object.entries(entrants)
      .map(
        ([
          name,
          hp,
        ]) => `types."${name}" = { model = "script", hp = ${hp}, skills = ["hit"], ai.fight = true }
    tournament.entrants."${name}" = [{ type = "${name}" }]`,
      )
      .join("\n")}`,
  );
  const result = JSON.parse(
    skirmish("tournament", "cup.toml", "--seeds", "1..20", "--out", "cup", "--json"),
  );
  skirmish("report", "cup", "--out", "cup.html");
  const page = await open(t, "cup.html");
  const [[, ...names], ...rows] = await cells(page, "#tournament-0-0 .grid");
  assert.deepEqual(
    names,
    result.entrants.map(({ name }) => name),
  );
  assert.deepEqual(rows[0], ["strong", "-", ...Array(3).fill("100%40/0/0/0")]);
  assert.deepEqual(rows[3], ["weak", ...Array(3).fill("0%0/0/0/40"), "-"]);
  assert.match(rows[1][3], /\?/);
  assert.deepEqual(await page.locator("#tournament-0-0 li").allTextContents(), result.answers);
  assert.deepEqual(
    (await chartData(page, "#tournament-0-0"))[0],
    result.entrants.map(({ interval }) => interval),
  );
  await shoot(page, "tournament");
  await page.setViewportSize({ width: 320, height: 760 });
  await page.waitForFunction(() => document.documentElement.scrollWidth <= innerWidth);
  await page.evaluate(axe.source);
  assert.deepEqual(
    (await page.evaluate(() => globalThis.axe.run())).violations.map(({ id }) => id),
    [],
  );
  await shoot(page, "tournament-narrow");
});

test("the viewer knows an entrant's own role, though its units count as their type", async (t) => {
  const sides = '[{ faction = "a", at = [5, 1] }, { faction = "b", at = [6, 1] }]';
  const file = brawl(
    "roles",
    100,
    `tournament = { sides = ${sides}, army = [{ type = "a" }], entrants = { x = {}, y.ai.role = "kiter" } }`,
  );
  skirmish("view", file, "--set", "side.a=x", "--set", "side.b=y", "--out", "roles.html");
  const data = await (await open(t, "roles.html")).textContent("#data");
  assert.match(data, /"name":"b_a",[^}]*"type":"a",[^}]*"role":"kiter"/);
});

test("named variants are points of a curve, with the unchanged scenario first", async (t) => {
  skirmish(
    "run",
    brawl("named", 100, "variants = { weak.types.a.hp = 1, strong.types.a.hp = 900 }"),
    "--variants",
    "all",
    "--out",
    "named",
  );
  skirmish("report", "named", "--out", "named.html");
  const [curve] = await chartData(await open(t, "named.html"), "#sweep");
  assert.deepEqual(
    curve.map(({ x }) => x),
    ["(unchanged)", "weak", "strong"],
  );
});

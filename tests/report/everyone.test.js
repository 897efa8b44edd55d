import axe from "axe-core";
import assert from "node:assert/strict";
import { writeFileSync } from "node:fs";
import { join } from "node:path";
import { test } from "node:test";
import { pathToFileURL } from "node:url";
import puppeteer from "puppeteer-core";
import { folder, installed, open, record, scenario, skirmish } from "./harness.js";

const duel = scenario("script/duel");
const sweep = [
  "--seeds",
  "1..10",
  "--sweep",
  "types.knight.hp=90,150",
  "--sweep",
  "tick_ms=40,100",
];
skirmish("run", duel, ...sweep, "--out", "a");
skirmish(
  "run",
  duel,
  ...sweep,
  "--set",
  "types.knight.speed=1",
  "--set",
  'expect=[{metric="all.deaths", max=0}]',
  "--out",
  "b",
);
writeFileSync(
  join(folder, "s.json"),
  skirmish("sensitivity", duel, "--metric", "ticks", "--keys", "*.hp", "--seeds", "1..9", "--json"),
);
skirmish("report", "a", "b", "s.json", "--out", "report.html");
skirmish(
  "view",
  record("hate/raid", "c"),
  record("hate/raid", "d", "--set", "types.drake.hp=9000"),
  "--out",
  "view.html",
);

async function expectAccessible(page) {
  await page.evaluate(axe.source);
  const { violations } = await page.evaluate(() => globalThis.axe.run());
  assert.deepEqual(
    violations.map(({ id, nodes }) => `${id}: ${nodes[0].html}`),
    [],
  );
  assert.ok(await page.evaluate(() => document.documentElement.scrollWidth <= innerWidth));
}

for (const [theme, width] of [
  ["light", 1280],
  ["dark", 390],
]) {
  test(`axe finds no fault in the ${theme} pages, and nothing scrolls sideways at ${width} px`, async (t) => {
    const viewer = await open(t, "view.html", theme);
    await viewer.setViewportSize({ width, height: 760 });
    await viewer.keyboard.press("x");
    for (const tab of ["unit", "plots", "meters", "log"]) {
      await viewer.click(`#tabs [value=${tab}]`);
      await expectAccessible(viewer);
    }
    const report = await open(t, "report.html", theme);
    await report.setViewportSize({ width, height: 760 });
    await report.waitForFunction(() =>
      [...document.querySelectorAll("canvas")].every((canvas) => canvas.clientWidth < innerWidth),
    );
    await expectAccessible(report);
    const widths = await report.$$eval("td > code", (codes) =>
      codes.map((code) => code.clientWidth),
    );
    assert.ok(widths.length > 0 && Math.min(...widths) > 250);
  });
}

test("both pages work in Firefox", async (t) => {
  const browser = await puppeteer.launch({
    browser: "firefox",
    executablePath: process.env.FIREFOX ?? installed("firefox-esr", "firefox"),
  });
  t.after(() => browser.close());
  const page = await browser.newPage();
  const faults = [];
  page.on("pageerror", (error) => faults.push(error.message));
  const textOf = (selector) => page.$eval(selector, (element) => element.textContent);

  await page.goto(pathToFileURL(join(folder, "view.html")).href);
  await page.click("#tabs [value=log]");
  await page.keyboard.press(" ");
  while (parseFloat(await textOf("#time")) < 0.3) assert.equal(await textOf("#play"), "Pause");
  await page.keyboard.press("End");
  assert.match(await textOf(".board p"), /raid won/);
  assert.match(await textOf(".log"), /drake is killed by/);

  await page.goto(pathToFileURL(join(folder, "report.html")).href);
  assert.match(await textOf("#failed"), /duel/);
  assert.ok(
    await page.$eval(
      "#sweep canvas",
      (canvas) => globalThis.Chart.getChart(canvas).data.datasets.length > 0,
    ),
  );
  assert.deepEqual(faults, []);
});

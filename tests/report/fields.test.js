import assert from "node:assert/strict";
import { test } from "node:test";
import { cells, goTo, imported, record, skirmish, tickOf, viewed, writtenBy } from "./harness.js";

const notice = (page) => page.textContent("#notice");
const change = (page, way, field) =>
  page.getByRole("button", { name: `${way} change of ${field}`, exact: true }).click();

/** The names on the map at a tick. */
async function drawnAt(page, tick) {
  return (await writtenBy(page, () => goTo(page, tick))).map(({ text }) => text);
}

test("a number in Lua's memory has a plot, and a jump to its next change", async (t) => {
  const replay = record("lua/lich", "lich");
  const phaseAt = (tick) =>
    JSON.parse(skirmish("inspect", replay, "--state", "--tick", tick, "--unit", "lich")).mind[
      "lua.phase"
    ];
  const page = await viewed(t, replay);
  await page.selectOption("#unit", "lich");
  await page.click("text=Plots");
  await page.getByRole("img", { name: "lua.phase over time" }).waitFor();
  assert.match(await page.textContent(".plot:has-text('lua.threat') .legend"), /knight/);
  for (const phase of [2, 3]) {
    await change(page, "Next", "lua.phase");
    const tick = await tickOf(page);
    assert.deepEqual([phaseAt(tick - 1), phaseAt(tick)], [phase - 1, phase]);
    assert.equal(
      await notice(page),
      `Tick ${tick}: lich's lua.phase changes from ${phase - 1} to ${phase}.`,
    );
  }
  await change(page, "Next", "lua.phase");
  assert.equal(await notice(page), "lich's lua.phase has no later change.");
});

test("every number of a trace has a plot, which shows even a spike of one tick", async (t) => {
  const spare = Object.fromEntries(Array.from({ length: 40 }, (_, i) => [`spare${i}`, i]));
  const page = await viewed(
    t,
    imported("numbers", [
      {},
      { tick: 0, unit: "orc", ...spare, heat: 0.5, mood: "calm", mind: { bag: { gold: [1, 2] } } },
      { tick: 5003, unit: "orc", heat: 77.5 },
      { tick: 5004, unit: "orc", heat: 0.5 },
      { tick: 7000, unit: "orc", mind: { bag: { gold: [1, 3] } } },
      { end: 20000 },
    ]),
  );
  await page.selectOption("#unit", "orc");
  const written = await writtenBy(page, async () => {
    await page.click("text=Plots");
    await page.getByRole("img", { name: "heat over time" }).waitFor();
  });
  assert.ok(written.some(({ text }) => text === "77.5"));
  await change(page, "Next", "mind.bag");
  assert.equal(await notice(page), "Tick 7000: orc's mind.bag (gold.2) changes from 2 to 3.");
  await change(page, "Previous", "heat");
  assert.equal(await notice(page), "Tick 5004: orc's heat changes from 77.5 to 0.5.");
  assert.match(await page.textContent("#plots-remark"), /24 of 42 fields/);
  await page.locator("#plots-text").pressSequentially("spare39");
  assert.deepEqual(await page.locator(".plot h2").allTextContents(), ["spare39"]);
  assert.equal(await tickOf(page), 5004);
});

const brawl = imported("brawl", [
  {},
  { tick: 0, unit: "hero", faction: "party", position: [100, 100], hp: 9 },
  { tick: 0, unit: "orc", faction: "horde", position: [110, 100], hp: 9 },
  { tick: 0, unit: "imp", faction: "horde", position: [110, 110], hp: 9 },
  { tick: 0, unit: "ghost", faction: "spirits", hp: 9 },
  { tick: 3, unit: "orc", target: "hero" },
  { tick: 3, unit: "imp", target: "hero" },
  { tick: 6, unit: "imp", target: null },
  { tick: 10, unit: "orc", event: "death", target: "hero", detail: "axe" },
  { tick: 10, unit: "imp", status: "dead" },
  { tick: 20, unit: "orc", event: "spawn" },
  { tick: 20, unit: "imp", status: "alive" },
  { tick: 25, unit: "imp", status: "dead" },
  { tick: 26, unit: "imp", event: "death" },
  { tick: 30, unit: "imp", status: "alive" },
  { tick: 30, unit: "ghost", position: [100, 110] },
  { tick: 35, unit: "ghost", position: ["nan", 110] },
  { end: 40 },
]);

test("Next finds a trace's changes of target, and its deaths with or without an event", async (t) => {
  const page = await viewed(t, brawl);
  for (const [key, text] of [
    ["t", "Tick 3: imp and orc turn to hero."],
    ["t", "Tick 6: imp has no target now."],
    ["Shift+t", "Tick 3: imp and orc turn to hero."],
    ["x", "Tick 10: 2 deaths. imp dies. orc is killed by hero with axe."],
    ["x", "Tick 26: imp dies."],
    ["x", "No later death is known."],
  ]) {
    await page.keyboard.press(key);
    assert.equal(await notice(page), text);
  }
});

for (const part of [[], ["--ticks", "12..39"]]) {
  test(`a trace's unit is dead from its death event until it is back ${part.join(" ")}`, async (t) => {
    const page = await viewed(t, brawl, ...part);
    for (const [tick, living] of [
      [15, []],
      [20, ["orc", "imp"]],
      [29, ["orc"]],
      [30, ["orc", "imp"]],
    ]) {
      const drawn = await drawnAt(page, tick);
      assert.deepEqual(
        ["orc", "imp"].filter((unit) => drawn.includes(unit)),
        living,
      );
      const horde = (await cells(page, "#score")).find(([side]) => side === "horde");
      assert.equal(horde[1], `${living.length}/2`);
    }
  });
}

test("a trace's unit without a position is named, but not drawn", async (t) => {
  const page = await viewed(t, brawl);
  for (const [tick, isPlaced] of [
    [1, false],
    [30, true],
    [35, false],
  ]) {
    assert.equal((await drawnAt(page, tick)).includes("ghost"), isPlaced);
    assert.equal(await page.textContent(".board p"), isPlaced ? "" : "no position: ghost");
  }
  await page.selectOption("#unit", "ghost");
  await page.keyboard.press("c");
  const written = await writtenBy(page, () => goTo(page, 2));
  const [hero, orc] = ["hero", "orc"].map((name) => written.find(({ text }) => text === name));
  assert.ok(orc.x - hero.x > 200, "the map is fitted to those that have a position");
});

import assert from "node:assert/strict";
import { existsSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { test } from "node:test";
import {
  build,
  cells,
  eventsOf,
  folder,
  goTo,
  open,
  record,
  root,
  run,
  scenario,
  shoot,
  skirmish,
  tickOf,
} from "./harness.js";

const inspect = (replay, tick, unit) =>
  JSON.parse(skirmish("inspect", replay, "--state", "--tick", tick, "--unit", unit));

async function expectAsInspect(page, replay, tick, unit, column = 1) {
  const shown = Object.fromEntries(
    (await cells(page, "#state")).map((row) => [row[0], row[column]]),
  );
  const state = inspect(replay, tick, unit);
  assert.equal(await tickOf(page), tick);
  assert.equal(shown.position, state.position.join(", "));
  for (const field of ["hp", "status", "target", "action"])
    assert.equal(shown[field], String(state[field] ?? "none"), field);
  assert.equal(shown.reason, state.mind.reason ?? "none");
  return { shown, state };
}

test("a Lua script's memory is shown by name", async (t) => {
  const replay = record("lua/lich", "lich");
  skirmish("view", replay, "--out", "lich.html");
  const page = await open(t, "lich.html");
  await goTo(page, 400);
  await page.selectOption("#unit", "lich");
  const { shown, state } = await expectAsInspect(page, replay, 400, "lich");
  assert.equal(shown["lua.phase"], String(state.mind["lua.phase"]));
  const threat = Object.keys(state.mind["lua.threat"]);
  assert.ok(threat.length > 1);
  for (const unit of threat) assert.ok(shown["lua.threat"].includes(unit), shown["lua.threat"]);
});

test("a trace without a map is drawn where its units are, with its own fields", async (t) => {
  writeFileSync(
    join(folder, "far.jsonl"),
    `{"scenario": "far"}
{"tick": 0, "unit": "<b>ship", "position": [-9000, 500.5, 7], "hp": 2.5, "casting": {"a": [1]}, "grounds": 1}
{"tick": 2, "unit": "<b>ship", "event": "hit", "value": -0.75}
{"end": 4}`,
  );
  skirmish("import", "far.jsonl", "--out", "far.skr");
  skirmish("view", "far.skr", "--out", "far.html");
  const page = await open(t, "far.html");
  await goTo(page, 3);
  await page.click(".board canvas");
  assert.equal(await page.inputValue("#unit"), "<b>ship");
  const shown = Object.fromEntries(await cells(page, "#state"));
  assert.deepEqual(
    [shown.position, shown.hp, shown.casting],
    ["[-9000, 500.5, 7]", "2.5", "{a [1]}"],
  );
  assert.match(await page.textContent("#panel"), /-0\.75/);
});

test("a 3D playthrough is drawn from above, in its own time, with the inputs near the present", async (t) => {
  const presses = [10, 20, 30, 40, 50, 60].map(
    (tick) => `{"tick": ${tick}, "input": "<i>${tick}"}`,
  );
  writeFileSync(
    join(folder, "yard.jsonl"),
    `{"scenario": "yard", "tick_ms": 16.6667, "up": "y"}
{"tick": 0, "unit": "a", "faction": "x", "position": [-50.5, 0.0, 300.0], "hp": 10}
{"tick": 0, "unit": "b", "faction": "y", "position": [-50.5, 0.0, -900.0], "hp": 10}
${presses.join("\n")}
{"end": 3601}`,
  );
  skirmish("import", "yard.jsonl", "--out", "yard.skr");
  skirmish("view", "yard.skr", "--out", "yard.html");
  const page = await open(t, "yard.html");
  await shoot(page, "playthrough");
  const { width, height } = await page.locator(".board canvas").boundingBox();
  // The margin on each side is a twentieth of the distance between the two.
  for (const [share, unit] of [
    [1 / 22, "b"],
    [21 / 22, "a"],
  ]) {
    await page.click(".board canvas", { position: { x: width / 2, y: height * share } });
    assert.equal(await page.inputValue("#unit"), unit);
  }
  await goTo(page, 3600);
  assert.match(await page.textContent("body"), /60\.0+ s/);
  assert.equal(await page.getByRole("button", { name: "<i>10" }).count(), 0);
  await page.getByRole("button", { name: "<i>50" }).click();
  assert.equal(await tickOf(page), 50);
});

test("a ground effect tints its tiles while it lasts, and a caster has a bar", async (t) => {
  writeFileSync(
    join(folder, "pool.toml"),
    `ticks = 100
map.size = [11, 11]
factions = { a = { b = "aggressive" }, b = {} }
skills.pool = { kind = "ground", radius = 1, damage = 1, cast_ms = 400, duration_ms = 2000 }
types.man = { model = "script", hp = 9, skills = ["pool"] }
spawn = [{ name = "man", type = "man", faction = "a", at = [1, 1] }]
script = [{ tick = 0, unit = "man", do = "cast", skill = "pool", to = [5, 5] }]
`,
  );
  skirmish("run", "pool.toml", "--out", "pool");
  skirmish("view", "pool/replays/pool/1.skr", "--out", "pool.html");
  const page = await open(t, "pool.html");
  const picture = async (tick) => {
    await goTo(page, tick);
    return page.$eval(".board canvas", async (canvas) => {
      await new Promise(requestAnimationFrame);
      const copy = new OffscreenCanvas(1, 1).getContext("2d");
      copy.drawImage(canvas, -canvas.width / 2, -canvas.height / 2);
      const pixel = copy.getImageData(0, 0, 1, 1);
      return { middle: [...pixel.data], whole: canvas.toDataURL() };
    });
  };
  const [early, late, burning, over] = [
    await picture(2),
    await picture(8),
    await picture(30),
    await picture(70),
  ];
  assert.notEqual(early.whole, late.whole);
  assert.notDeepEqual(burning.middle, early.middle);
  assert.notDeepEqual(over.middle, burning.middle);
  assert.deepEqual(over.middle, (await picture(99)).middle);
});

for (const [name, unit, tick, field, theme] of [
  ["automata/bog-witch", "coven#0", 900, "automata.aggro", "light"],
  ["hate/raid", "drake", 600, "hate.list", "light"],
  ["pet/barrow", "lynx", 330, "pet.skill", "dark"],
  ["tactics/healer", "goblins#0", 150, "tactics.skill", "light"],
  ["bot/cloister", "lists#0", 400, "bot.destinations", "dark"],
]) {
  test(`stepping through ${name} shows what inspect gives`, async (t) => {
    const replay = record(name, "models");
    skirmish("view", replay, "--out", "model.html");
    const page = await open(t, "model.html", theme);
    await page.selectOption("#unit", unit);
    await goTo(page, tick);
    const { shown, state } = await expectAsInspect(page, replay, tick, unit);
    for (const entry of [state.mind[field]].flat()) {
      if (entry.unit !== null)
        assert.ok(
          shown[field].includes([entry.unit ?? entry, entry.hate ?? ""].join(" ").trim()),
          shown[field],
        );
    }
    await shoot(page, name.split("/")[0]);
    await page.click("#forward");
    await expectAsInspect(page, replay, tick + 1, unit);
    await page.keyboard.press("Shift+ArrowLeft");
    await expectAsInspect(page, replay, tick - 24, unit);
    await page.keyboard.press("End");
    await expectAsInspect(
      page,
      replay,
      JSON.parse(skirmish("inspect", replay, "--json")).ticks - 1,
      unit,
    );
  });
}

test("a click selects the unit under it, at any zoom", async (t) => {
  const replay = record("tactics/healer", "click");
  skirmish("view", replay, "--out", "click.html");
  const { map } = JSON.parse(skirmish("inspect", replay, "--scenario", "--json"));
  const page = await open(t, "click.html");
  const box = await page.locator(".board canvas").boundingBox();
  const [width, height] = map.size;
  const [x, y] = inspect(replay, 0, "cleric").position;
  for (const zoom of [1, 1 / 1.4]) {
    const scale = zoom * Math.min(box.width / (width + 2), box.height / (height + 2));
    await page.mouse.click(
      box.x + box.width / 2 + (x + 0.5 - width / 2) * scale,
      box.y + box.height / 2 + (y + 0.5 - height / 2) * scale,
    );
    assert.equal(await page.inputValue("#unit"), "cleric");
    await page.keyboard.press("Escape");
    await page.keyboard.press("-");
  }
});

test("it plays, pauses and scrubs", async (t) => {
  skirmish("view", record("arena", "play"), "--out", "play.html");
  const page = await open(t, "play.html");
  await page.keyboard.press("ArrowUp");
  assert.equal(await page.inputValue("#speed"), "2");
  await page.keyboard.press("Space");
  await page.waitForFunction(() => document.getElementById("tick").value > 5);
  await page.click("#play");
  const paused = await tickOf(page);
  await page.evaluate(() => new Promise((done) => setTimeout(done, 200)));
  assert.equal(await tickOf(page), paused);
  await page.fill("#scrub", "200");
  assert.equal(await tickOf(page), 200);
  await shoot(page, "arena");
});

test("two replays open at their first difference, and it is marked", async (t) => {
  const a = record("automata/bog-witch", "a");
  const b = record(
    "automata/bog-witch",
    "b",
    "--set",
    "mu.automata.1.state.2.priority.0.TransitionValue=70",
  );
  const { first } = JSON.parse(skirmish("diff", a, b, "--json"));
  const [before, after] = [a, b].map((replay) =>
    skirmish("inspect", replay, "--state", "--tick", first.tick)
      .trim()
      .split("\n")
      .map((line) => {
        const { position, hp, mana, status, states, action, target } = JSON.parse(line);
        return JSON.stringify([position, hp, mana, status, states, action, target]);
      }),
  );
  const differing = before.filter((behaviour, unit) => behaviour !== after[unit]).length;
  skirmish("view", a, b, "--out", "pair.html");
  const page = await open(t, "pair.html");
  await shoot(page, "pair");
  for (let visit = 0; visit < 2; ++visit) {
    assert.equal(await page.inputValue("#unit"), first.unit);
    await expectAsInspect(page, a, first.tick, first.unit, 1);
    await expectAsInspect(page, b, first.tick, first.unit, 2);
    assert.ok((await page.locator(".differs th").allTextContents()).includes(first.field));
    assert.match(await page.textContent("#differing"), new RegExp(` ${differing} differing`));
    await page.click("#back");
    assert.doesNotMatch(await page.textContent("#differing"), /differing/);
    await page.keyboard.press("Escape");
    await page.click("#difference");
  }
});

test("a range of a thousand units' ticks shows what inspect gives", async (t) => {
  skirmish("bench", "brawl", "--units", 1000, "--ticks", 600, "--record", "brawl.skr");
  skirmish("view", "brawl.skr", "--ticks", "400..520", "--out", "range.html");
  const unit = JSON.parse(
    skirmish("inspect", "brawl.skr", "--events", "--tick", 450).split("\n")[0],
  ).unit;
  const page = await open(t, "range.html");
  await page.selectOption("#unit", unit);
  await expectAsInspect(page, "brawl.skr", 400, unit);
  await goTo(page, 9999);
  await expectAsInspect(page, "brawl.skr", 520, unit);
  await shoot(page, "brawl");
});

test("check leaves a page for a failure", async (t) => {
  skirmish(
    "check",
    scenario("script/duel"),
    "--golden",
    join(root, "scenarios/golden"),
    "--set",
    "tick_ms=50",
    "--out",
    "evidence",
  );
  assert.ok(existsSync(join(folder, "evidence/duel.html")));
  assert.match(
    await (await open(t, "evidence/duel.html")).textContent("#difference"),
    /First difference: tick/,
  );
});

test("a model from outside shows its floats, even in a program that lacks it", async (t) => {
  run(join(build, "tests/sentry"), "run", join(root, "examples/sentry/gate.toml"), "--out", "own");
  const replay = "own/replays/gate/1.skr";
  skirmish("view", replay, "--out", "own.html");
  const { tick, unit } = eventsOf(replay).find((event) => event.reason === "flee");
  const page = await open(t, "own.html");
  await page.selectOption("#unit", unit);
  await goTo(page, tick);
  const { shown, state } = await expectAsInspect(page, replay, tick, unit);
  assert.equal(Number(shown["sentry.fear"]), state.mind["sentry.fear"]);
});

test("a name that looks like HTML stays text", async (t) => {
  const name = "</script><img><b>";
  const skill = `d2.skills.${name}`;
  const replay = record(
    "pet/barrow",
    "names",
    "--set",
    `${skill}={aitype=4, SrcDam=128, aibonus=999}`,
    "--set",
    `d2.monstats.lynx.Skill1='${name}'`,
  );
  skirmish("view", replay, "--out", "names.html");
  const events = eventsOf(replay);
  const page = await open(t, "names.html");
  await page.selectOption("#unit", "lynx");
  const { tick } = events.find((event) => event.detail === name);
  await goTo(page, tick);
  assert.equal((await expectAsInspect(page, replay, tick, "lynx")).shown.action, name);
  assert.equal(await page.locator("img, b").count(), 0);
});

test("hate that a double would round is shown exactly", async (t) => {
  writeFileSync(
    join(folder, "vast.toml"),
    `ticks = 200
map.size = [4, 4]
factions = { a = { b = "aggressive" }, b = {} }
skills.hit = { kind = "melee", damage = 1999999999, hate_percent = 99999 }
types.a = { model = "script", hp = 2000000000, skills = ["hit"], ai.fight = true }
types.b = { model = "hate", hp = 2000000000, hp_regen = 2000000000, ai.damage_hate = 99999 }
spawn = [{ name = "a", type = "a", faction = "a", at = [1, 1] }, { name = "b", type = "b", faction = "b", at = [2, 1] }]`,
  );
  skirmish("run", "vast.toml", "--out", "vast");
  skirmish("view", "vast/replays/vast/1.skr", "--out", "vast.html");
  const page = await open(t, "vast.html");
  await page.selectOption("#unit", "b");
  await goTo(page, 160);
  const [{ hate_text: hate }] = inspect("vast/replays/vast/1.skr", 160, "b").mind["hate.list"];
  assert.notEqual(String(Number(hate)), hate);
  assert.match(Object.fromEntries(await cells(page, "#state"))["hate.list"], new RegExp(hate));
});

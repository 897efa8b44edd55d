import assert from "node:assert/strict";
import { readdirSync, readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { test } from "node:test";
import { eventsOf, folder, goTo, imported, record, root, skirmish, viewed } from "./harness.js";

const lines = (page) => page.locator(".log button span:last-child").allTextContents();

async function openLog(t, ...replays) {
  const page = await viewed(t, ...replays);
  await page.click("text=Log");
  return page;
}

function played(name, toml, ...more) {
  writeFileSync(join(folder, `${name}.toml`), toml);
  const out = `${name}${more.length}`;
  skirmish("run", `${name}.toml`, "--out", out, ...more);
  return `${out}/replays/${name}/1.skr`;
}

const wipe = `ticks = 60
map.size = [12, 12]
factions = { lair = { raid = "aggressive" }, raid = { lair = "aggressive" } }
skills.doom = { kind = "area", radius = 2, range = 9, damage = 99 }
skills.stab = { kind = "melee", damage = 99 }
types.man = { model = "script", hp = 9, skills = ["doom", "stab"] }
spawn = [
  { name = "boss", type = "man", faction = "lair", at = [1, 1] },
  { name = "imp", type = "man", faction = "lair", at = [10, 10] },
  { name = "men", type = "man", faction = "raid", count = 3, at = [[5, 1], [5, 2], [6, 1]] },
  { name = "scout", type = "man", faction = "raid", at = [9, 10] },
]
script = [
  { tick = 10, unit = "boss", do = "cast", skill = "doom", target = "men#0" },
  { tick = 10, unit = "imp", do = "cast", skill = "stab", target = "scout" },
]`;

test("Next names all that happens in its tick, in both replays", async (t) => {
  const page = await viewed(
    t,
    played("wipe", wipe),
    played("wipe", wipe, "--set", "skills.stab.damage=1"),
  );
  const notice = async (key) => {
    for (const press of ["Home", "Escape", key]) await page.keyboard.press(press);
    return (await page.textContent("#notice")).split("\n");
  };
  const doom = "men#0, men#1 and men#2 are killed by boss with doom.";
  assert.deepEqual(await notice("x"), [
    "Tick 10:",
    `A: wipe0 · 4 deaths. ${doom} scout is killed by imp with stab.`,
    `B: wipe2 · 3 deaths. ${doom}`,
  ]);
  assert.equal((await notice("t"))[1], "A: wipe0 · boss turns to men#0. imp turns to scout.");
});

const odds = `ticks = 100
map.size = [12, 12]
factions = { lair = { raid = "aggressive" }, raid = { lair = "aggressive" } }
skills.poke = { kind = "melee", damage = 100 }
skills.pass = { kind = "hate", range = 9, transfer_percent = 50 }
states.s = { duration_ms = 400 }
types.man = { model = "script", hp = 900, skills = ["poke", "pass"] }
types.ogre = { model = "hate", hp = 900, damage = 1 }
spawn = [
  { name = "ogre", type = "ogre", faction = "lair", at = [1, 1] },
  { name = "rogue", type = "man", faction = "raid", at = [2, 1] },
  { name = "tank", type = "man", faction = "raid", at = [2, 2] },
  { name = "late", type = "man", faction = "raid", at = [9, 9], wait = true },
]
script = [
  { tick = 1, unit = "rogue", do = "cast", skill = "poke", target = "ogre" },
  { tick = 50, unit = "rogue", do = "cast", skill = "pass", target = "tank" },
  { when = { event = "hit" }, unit = "late", do = "apply", state = "s" },
]`;

/** By scenario and kind: the sentence of the first such event that has all the members it names. */
const sentences = {
  "script/control": {
    spawn: "{unit} enters the fight",
    absorb: "{target}'s state {detail} absorbs {value} damage from {unit}",
    drain: "{unit} reflects {value} damage back at {target}",
    push: "{unit} knocks {target} back {value} tile with {detail}",
    hit: "{unit} hits {target} with {detail} for {value} damage",
    state_on: "{target} gets the state {detail}",
    state_off: "{unit} loses the state {detail} to damage from {target}",
    interrupt: "{unit}'s cast of {detail} breaks off",
    cast_done: "{unit} finishes casting {detail} on {target}",
    target: "{unit} turns to {target} (reason: {reason})",
  },
  "hate/forge": {
    interrupt: "{unit} interrupts {target}'s {detail} and locks it for {value} ms",
    cast: "{unit} begins to cast {detail} on {target} (reason: {reason})",
    fizzle: "{unit}'s cast of {detail} on {target} fizzles",
    impact: "{unit}'s {detail} reaches {target}",
    heal: "{unit} heals {target} with {detail} for {value} life",
    ground_on: "{unit} puts {detail} on the ground",
    ground_off: "{unit}'s {detail} fades from the ground",
    trigger: "Order {value} of the script is triggered for {unit}",
    death: "{unit} is killed by {target} with {detail}",
    decide: "{unit} makes a new decision about {target} (reason: {reason})",
  },
  "script/duel": {
    block: "{target} blocks {unit}'s {detail}",
    dodge: "{target} dodges {unit}'s {detail}",
    critical: "{unit} lands a critical hit on {target} with {detail}",
  },
  "pet/barrow": {
    miss: "{unit} misses {target} with {detail}",
    consume: "{unit} uses up the corpse of {target} with {detail}",
    follow: "{unit} follows its boss by the attempt {detail} (reason: {reason})",
    teleport: "{unit} teleports with {detail}",
    set: "An order of the script sets values of {unit}",
  },
  "automata/bog-witch": {
    transition: "{unit} enters the AI state move by the rule {detail} (reason: {reason})",
    ai_change: "{unit} switches to AI unit {value}",
    drain: "{target} takes {value} damage from {unit}'s {detail}",
  },
  arena: {
    pickup: "{unit} picks up {target}",
    immune: "{target} is immune to {unit}'s {detail}",
    escape: "{unit} breaks off the fight and flees (reason: {reason})",
    call: "{unit} calls for help, and is heard by {value} monsters (reason: {reason})",
    reset: "{unit} gives up the fight and resets (reason: {reason})",
    leave: "{unit} leaves the fight",
  },
  "lua/wolves": { message: "{unit} sends {target} the message {detail} (reason: {reason})" },
  odds: {
    hate_transfer: "{value} hate on {unit}'s list moves to {target}",
    order_dropped: "Order {value} of the script is dropped for {unit}",
  },
};

for (const [name, kinds] of Object.entries(sentences)) {
  test(`the log tells the events of ${name} in sentences`, async (t) => {
    const replay = name === "odds" ? played(name, odds) : record(name, "told");
    const events = eventsOf(replay);
    const page = await openLog(t, replay);
    for (const [kind, pattern] of Object.entries(kinds)) {
      const members = pattern.match(/(?<=\{)\w+/g);
      const event = events.find((one) => one.event === kind && members.every((key) => key in one));
      assert.ok(event, kind);
      const sentence = pattern.replace(/\{(\w+)\}/g, (_, key) => event[key]);
      await page.selectOption("#log-kind", kind);
      await page.fill("#log-text", event.unit);
      await goTo(page, event.tick);
      assert.ok((await lines(page)).includes(sentence), `${sentence}\n${await lines(page)}`);
    }
  });
}

test("those sentences cover every kind of event of the engine and its models", () => {
  const read = (path) => readFileSync(join(root, "core", path), "utf8");
  const vocabulary = read("scenario/vocabulary.hpp");
  const engine = vocabulary
    .match(/names\{[^}]*/)[0]
    .match(/(?<=")\w+(?=")/g)
    .slice(0, Number(vocabulary.match(/event_count = (\d+)/)[1]));
  const added = readdirSync(join(root, "core"), { recursive: true })
    .filter((path) => /\.[ch]pp$/.test(path))
    .flatMap((path) => read(path).match(/(?<=setup\.event\("|message_event = ")\w+/g) ?? []);
  assert.deepEqual(
    new Set(Object.values(sentences).flatMap(Object.keys)),
    new Set([...engine, ...added]),
  );
});

test("an event that the page doesn't know gets no meaning", async (t) => {
  const page = await openLog(
    t,
    imported("unknown", [
      {},
      { tick: 0, unit: "orc", event: "interrupt", target: "<b>", detail: "chat", value: 3 },
      { tick: 0, unit: "orc", event: "constructor" },
      { tick: 0, unit: "orc", event: "hit", target: "<b>", value: 2.5, reason: "anger" },
      { end: 1 },
    ]),
  );
  assert.deepEqual((await lines(page)).sort(), [
    'orc has the event "constructor"',
    'orc has the event "interrupt", with the target <b>, the detail chat and the value 3',
    "orc hits <b> for 2.5 damage (reason: anger)",
  ]);
});

test("the search finds an event by its kind", async (t) => {
  const page = await openLog(t, played("wipe", wipe));
  for (const words of ["death", "Deaths", "killed"]) {
    await page.fill("#log-text", words);
    assert.equal((await lines(page)).length, 4, words);
  }
});

test("the log follows under the pointer, and says so when scrolling has stopped it", async (t) => {
  const replay = record("hate/forge", "followed");
  const ticks = eventsOf(replay)
    .filter(({ event }) => event === "hit")
    .map(({ tick }) => tick);
  const page = await openLog(t, replay);
  const showsPresent = async () => (await page.locator(".log .present").count()) > 0;
  const resume = page.getByRole("button", { name: "Not following" });
  await page.hover(".log");
  await goTo(page, ticks[200]);
  assert.deepEqual([await showsPresent(), await resume.isVisible()], [true, false]);

  await page.mouse.wheel(0, -2000);
  await resume.waitFor();
  await goTo(page, ticks[300]);
  assert.deepEqual([await showsPresent(), await resume.isVisible()], [false, true]);
  await resume.click();
  assert.deepEqual([await showsPresent(), await resume.isVisible()], [true, false]);

  await page.keyboard.press("End");
  await page.setViewportSize({ width: 1280, height: 1100 });
  await page.click("text=Meters");
  await goTo(page, ticks[100]);
  await page.click("text=Log");
  await page.locator(".log .present").first().waitFor();
  assert.equal(await resume.isVisible(), false);
});

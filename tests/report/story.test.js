import assert from "node:assert/strict";
import { writeFileSync } from "node:fs";
import { join } from "node:path";
import { test } from "node:test";
import {
  cells,
  eventsOf,
  folder,
  goTo,
  open,
  record,
  runPrinted,
  scenario,
  shoot,
  skirmish,
  tickOf,
  viewed,
  writtenBy,
} from "./harness.js";

const number = (text) => Number(text.replaceAll(",", ""));
const texts = (written) => written.map(({ text }) => text);

async function view(t, name, ...more) {
  const replay = record(name, "story", ...more);
  skirmish("view", replay, "--out", "story.html");
  return { replay, page: await open(t, "story.html") };
}

for (const [name, kills] of [
  ["bot/cloister", "frags"],
  ["hate/forge", "kills"],
]) {
  test(`the score at the end of ${name} is the run's metrics, also after a way back`, async (t) => {
    const [{ metrics }] = JSON.parse(
      skirmish("run", scenario(name), "--seed", 1, "--json"),
    ).scenarios;
    const { page } = await view(t, name);
    for (const key of ["End", "Home", "End"]) await page.keyboard.press(key);
    const rows = (await cells(page, "#score")).slice(-2);
    for (const [side, , , ...sums] of rows) {
      const expected = [kills, "deaths", "damage_dealt", "healing_done"].map(
        (metric) => metrics[`${side.replace("all ", "")}.${metric}`].mean,
      );
      assert.deepEqual(sums.map(number), expected);
    }
  });
}

test("in a free-for-all each fighter has a look and a row of its own, the leader first", async (t) => {
  const { page, replay } = await view(t, "bot/cloister");
  await page.keyboard.press("End");
  const frags = {};
  for (const { unit, target } of eventsOf(replay).filter(({ event }) => event === "death"))
    frags[target] = (frags[target] ?? 0) + (target === unit ? -1 : 1);
  const rows = (await cells(page, "#score tbody")).map((row) => [row[0], number(row[3])]);
  assert.deepEqual(Object.fromEntries(rows), frags);
  assert.ok(rows.every(([, own], i) => i === 0 || own <= rows[i - 1][1]));
  const looks = await page.$$eval("#score tbody canvas", (all) =>
    all.map((one) => one.toDataURL()),
  );
  assert.equal(new Set(looks).size, 8);
  assert.equal(await page.textContent("#score caption"), "Free-for-all");
});

test("the stand-in of a spawn with a count of 0 is no fighter", async (t) => {
  writeFileSync(
    join(folder, "nobody.toml"),
    `ticks = 9
map.size = [9, 9]
factions = { a = { b = "aggressive" }, b = {}, c = {} }
types.man = { model = "script", hp = 9 }
spawn = [
  { name = "one", type = "man", faction = "a", at = [1, 1] },
  { name = "late", type = "man", faction = "b", at = [3, 3], wait = true },
  { name = "none", type = "man", faction = "c", at = [5, 5], count = 0 },
]`,
  );
  skirmish("run", "nobody.toml", "--out", "without");
  skirmish("run", "nobody.toml", "--out", "with", "--set", "spawn.none.count=1");
  const [without, present] = ["without", "with"].map((out) => `${out}/replays/nobody/1.skr`);
  const sides = async (page) => (await cells(page, "#score tbody")).map(([side]) => side);
  const page = await viewed(t, without);
  assert.deepEqual(await page.$$eval("#unit option", (all) => all.map((one) => one.value)), [
    "",
    "one",
    "late",
  ]);
  assert.deepEqual(await sides(page), ["a", "b"]);

  const pair = await viewed(t, without, present);
  await pair.selectOption("#unit", "none");
  assert.deepEqual(await sides(pair), ["a", "b", "a", "b", "c"]);
  assert.equal(await pair.textContent(".verdict"), "It is not in this replay.");
});

test("meters sum the events so far, by unit and by skill", async (t) => {
  const { page, replay } = await view(t, "hate/forge");
  await goTo(page, 1500);
  await page.click("text=Meters");
  for (const [meter, kinds] of [
    ["dealt", ["hit", "drain"]],
    ["healed", ["heal"]],
  ]) {
    await page.selectOption("#meter", meter);
    const events = eventsOf(replay).filter(
      ({ tick, event }) => tick <= 1500 && kinds.includes(event),
    );
    const sums = (key, list) => {
      const totals = {};
      for (const event of list)
        if (event.value) totals[event[key]] = (totals[event[key]] ?? 0) + event.value;
      return totals;
    };
    const shown = async (table) =>
      Object.fromEntries(
        (await cells(page, `.bars:nth-of-type(${table})`))
          .slice(1)
          .map(([name, total]) => [name, number(total)]),
      );
    assert.deepEqual(await shown(1), sums("unit", events));
    await page.click(".bars button");
    const picked = await page.inputValue("#unit");
    const own = events
      .filter(({ unit }) => unit === picked)
      .map((event) => ({ detail: "plain attack", ...event }));
    assert.deepEqual(await shown(2), sums("detail", own));
  }
});

for (const [name, unit, tick] of [
  ["automata/bog-witch", "coven#0", 800],
  ["hate/raid", "drake", 600],
  ["pet/barrow", "lynx", 330],
  ["tactics/healer", "cleric", 150],
  ["bot/cloister", "lists#0", 400],
  ["lua/lich", "lich", 400],
]) {
  test(`the page says why ${unit} acts in ${name}, as explain does`, async (t) => {
    const { page, replay } = await view(t, name);
    await page.selectOption("#unit", unit);
    await goTo(page, tick);
    const why = JSON.parse(skirmish("explain", replay, "--tick", tick, "--unit", unit, "--json"));
    assert.equal(
      await page.textContent(".verdict"),
      `At tick ${why.decided_at} it decided: ${why.reason}`,
    );
    assert.ok(why.candidates.length > 0);
    assert.deepEqual(
      await page.$$eval("#why tbody tr", (rows) =>
        rows.map(({ cells: [title, judged] }) => [
          title.textContent,
          ...[...judged.children].map((part) => part.textContent),
        ]),
      ),
      why.candidates
        .sort((a, b) => (b.verdict === "chosen") - (a.verdict === "chosen"))
        .map(({ choice, name: own, target, total, terms, verdict }) => [
          `${choice} ${own}${target && target !== own ? ` on ${target}` : ""}`,
          verdict,
          [...(Number.isInteger(total) ? [["total", total]] : []), ...Object.entries(terms)]
            .map((term) => term.join(" "))
            .join(", "),
        ]),
    );
  });
}

test("the page shows the path through a behaviour tree, and why the other nodes failed", async (t) => {
  const { page, replay } = await view(t, "lua/warden");
  await page.selectOption("#unit", "warden");
  await goTo(page, 200);
  const why = JSON.parse(skirmish("explain", replay, "--tick", 200, "--unit", "warden", "--json"));
  const nodes = why.candidates.filter(({ choice }) => choice === "node");
  assert.ok(nodes.some(({ verdict }) => verdict.startsWith("failed: ")));
  assert.deepEqual(
    await page.locator("#why li").allTextContents(),
    nodes.map(({ name, verdict }) => `${name.split("/").at(-1)} ${verdict}`),
  );
  const told = skirmish("explain", replay, "--tick", 200, "--unit", "warden");
  const path = [...told.matchAll(/^ +> (.+?) {2}/gm)].map((found) => found[1]);
  assert.ok(path.length > 1);
  assert.deepEqual(await page.locator("#why li.chosen b").allTextContents(), path);
});

test("a replay that is too big for its reasons gives the command", async (t) => {
  skirmish("bench", "brawl", "--units", 400, "--ticks", 60, "--record", "a crowd.skr");
  skirmish("view", "a crowd.skr", "--out", "crowd.html");
  const page = await open(t, "crowd.html");
  await page.selectOption("#unit", { index: 1 });
  await goTo(page, 40);
  assert.match(await page.textContent(".verdict"), /too big/);
  const told = JSON.parse(runPrinted(`${await page.textContent("#why code")} --json`));
  assert.deepEqual(
    [told.tick, told.unit, told.reproduced],
    [40, await page.inputValue("#unit"), true],
  );
});

test("the log has every event, and can be filtered and clicked", async (t) => {
  const { page, replay } = await view(t, "arena");
  const events = eventsOf(replay);
  const counts = async () => (await page.textContent("#log-tab h2")).match(/[\d,]+/g).map(number);
  await page.click("text=Log");
  await page.selectOption("#log-kind", "");
  assert.deepEqual(await counts(), [events.length, events.length]);
  await page.selectOption("#log-kind", "death");
  const { unit } = events.findLast(({ event }) => event === "death");
  await page.locator("#log-text").pressSequentially(`${unit.toUpperCase()} is`);
  const deaths = events.filter(
    (one) => one.event === "death" && one.target && `${one.unit} ${one.target}`.includes(unit),
  );
  assert.equal((await counts())[0], deaths.length);
  await page.fill("#log-text", "");
  await page.hover(".log");
  await page.mouse.wheel(0, 1e6);
  const last = events.findLast(({ event }) => event === "death");
  await page.click(`.log button:last-child:has(span:text-is("${last.tick}"))`);
  assert.deepEqual([await tickOf(page), await page.inputValue("#unit")], [last.tick, last.unit]);
});

test("the strip marks every death", async (t) => {
  const { page, replay } = await view(t, "arena");
  const written = await writtenBy(page, async () => {
    await page.emulateMedia({ colorScheme: "dark" });
    await page.waitForFunction(() => globalThis.written.length > 0);
  });
  const marks = written.filter(({ text }) => text === "×");
  assert.equal(marks.length, eventsOf(replay).filter(({ event }) => event === "death").length);
  assert.equal(new Set(marks.map(({ x, y }) => `${x} ${y}`)).size, marks.length);
});

test("keys go to the next death, change of target and phase, and back", async (t) => {
  const { page, replay } = await view(t, "hate/forge");
  const events = eventsOf(replay);
  await page.selectOption("#unit", "boss");
  for (const [key, isWanted] of [
    ["x", ({ event }) => event === "death"],
    ["t", ({ event, unit }) => event === "target" && unit === "boss"],
    ["p", ({ event }) => event === "trigger"],
  ]) {
    const ticks = [
      ...new Set(events.filter((one) => isWanted(one) && one.tick > 0).map(({ tick }) => tick)),
    ];
    await page.keyboard.press("Home");
    for (const [pressed, tick] of [
      [key, ticks[0]],
      [key, ticks[1]],
      [`Shift+${key}`, ticks[0]],
    ]) {
      await page.keyboard.press(pressed);
      assert.equal(await tickOf(page), tick, key);
    }
  }
  assert.match(await page.textContent("#phase"), /^Since tick \d+: the script brings in imps$/);
  await page.keyboard.press("p");
  assert.match(
    await page.textContent("#phase"),
    /: the script gives boss the state molten after 2000 ms$/,
  );
});

test("a key goes to the anomaly that run lists", async (t) => {
  const { anomalies } = JSON.parse(
    skirmish("run", scenario("script/gatehouse"), "--seeds", "1..8", "--anomalies", "--json"),
  );
  const { seed } = anomalies.find(({ tick }) => tick > 0);
  const [first] = anomalies
    .filter((one) => one.seed === seed && one.tick > 0)
    .sort((a, b) => a.tick - b.tick);
  skirmish("view", scenario("script/gatehouse"), "--seed", seed, "--out", "odd.html");
  const page = await open(t, "odd.html");
  await page.keyboard.press("a");
  assert.deepEqual([await tickOf(page), await page.inputValue("#unit")], [first.tick, first.unit]);
  assert.ok((await page.textContent("#notice")).includes(first.kind));
});

test("the map has names, roles, a pet's boss, casts and stacks", async (t) => {
  const { page, replay } = await view(t, "hate/forge");
  const at = async (tick) => texts(await writtenBy(page, () => goTo(page, tick)));
  const start = await at(1);
  assert.ok(
    ["boss", "T", "H"].every((text) => start.includes(text)),
    start.join(),
  );
  const events = eventsOf(replay);
  const doom = events.find(({ event, detail }) => event === "cast" && detail === "doom");
  assert.ok((await at(doom.tick)).includes("casts doom"));
  const twice = events.find(
    ({ event, detail, value }) => event === "state_on" && detail === "sundered" && value === 2,
  );
  assert.ok((await at(twice.tick)).includes("sundered ×2"));

  const pets = (await view(t, "pet/barrow")).page;
  assert.ok(texts(await writtenBy(pets, () => goTo(pets, 100))).includes("wisp (druid's pet)"));
});

test("the map shows crowd control, shields, knockbacks and channels", async (t) => {
  const { page } = await view(t, "script/control");
  const at = async (tick) => texts(await writtenBy(page, () => goTo(page, tick)));
  const pixels = (name) =>
    page.evaluate((hue) => {
      const canvas = document.querySelector(".board canvas");
      const wanted = getComputedStyle(canvas).getPropertyValue(`--${hue}`).trim();
      const [r, g, b] = [1, 3, 5].map((i) => parseInt(wanted.slice(i, i + 2), 16));
      const copy = new OffscreenCanvas(canvas.width, canvas.height).getContext("2d");
      copy.drawImage(canvas, 0, 0);
      const { data } = copy.getImageData(0, 0, canvas.width, canvas.height);
      return data.filter(
        (_, i) => i % 4 === 0 && data[i] === r && data[i + 1] === g && data[i + 2] === b,
      ).length;
    }, name);
  await at(4);
  assert.deepEqual([await pixels("purple"), await pixels("pink")], [0, 0]);
  const fullShield = await pixels("sky");
  assert.ok(fullShield > 0);
  await at(6);
  assert.ok((await pixels("sky")) > fullShield, "a ward has a ring");
  await at(10);
  assert.ok((await pixels("pink")) > 0, "a reflection has a line");
  const knocked = await pixels("purple");
  await shoot(page, "control");
  await at(20);
  assert.ok(knocked > (await pixels("purple")), "a knockback has an arrow");

  for (const [unit, tick, word] of [
    ["b3", 30, "afraid"],
    ["b4", 40, "asleep"],
    ["a10", 50, "silenced"],
    ["a7", 60, "channels beam"],
  ]) {
    await page.selectOption("#unit", unit);
    assert.ok((await at(tick)).includes(word), word);
  }
  await page.selectOption("#unit", "b9");
  assert.deepEqual(
    (await cells(page, "#state")).find(([name]) => name === "shield"),
    ["shield", "0"],
  );
  await goTo(page, 399);
  await page.click("text=Meters");
  await page.selectOption("#meter", "absorbed");
  assert.deepEqual(
    (await cells(page, ".bars:nth-of-type(1)")).slice(1).map((row) => row.slice(0, 2)),
    [
      ["b5", "150"],
      ["b9", "40"],
    ],
  );
});

test("a cone tints what is before its caster, and a side named red is red", async (t) => {
  writeFileSync(
    join(folder, "cone.toml"),
    `ticks = 60
map.size = [11, 11]
factions = { red = { blue = "aggressive" }, blue = {} }
skills.fan = { kind = "area", shape = "cone", radius = 4, range = 4, damage = 1, cast_ms = 400 }
types.man = { model = "script", hp = 9, skills = ["fan"] }
spawn = [{ name = "a", type = "man", faction = "red", at = [5, 5] }, { name = "b", type = "man", faction = "blue", at = [1, 9] }]
script = [{ tick = 0, unit = "a", do = "cast", skill = "fan", to = [8, 5] }]
`,
  );
  skirmish("view", "cone.toml", "--out", "cone.html");
  const page = await open(t, "cone.html");
  await page.keyboard.press("n");
  const colourAt = (x, y) =>
    page.$eval(
      ".board canvas",
      (canvas, tile) => {
        const scale = Math.min(canvas.width, canvas.height) / 13;
        const place = [canvas.width, canvas.height].map(
          (side, axis) => side / 2 + (tile[axis] - 5) * scale,
        );
        const copy = new OffscreenCanvas(1, 1).getContext("2d");
        copy.drawImage(canvas, -Math.floor(place[0]), -Math.floor(place[1]));
        return [...copy.getImageData(0, 0, 1, 1).data];
      },
      [x, y],
    );
  await goTo(page, 40);
  const [floor, [red, , blue], other] = [
    await colourAt(8, 5),
    await colourAt(5, 5),
    await colourAt(1, 9),
  ];
  assert.ok(red > 3 * blue && other[2] > 3 * other[0]);
  for (const tick of [5, 11]) {
    await goTo(page, tick);
    assert.notDeepEqual(await colourAt(8, 5), floor);
    assert.deepEqual(await colourAt(2, 5), floor);
  }
});

test("two replays have telling names, their scenarios' changes, and plots on one scale", async (t) => {
  const a = record("hate/raid", "pairs/before");
  const b = record("hate/raid", "pairs/after", "--set", "types.drake.hp=3000");
  skirmish("view", a, b, "--out", "two.html");
  const page = await open(t, "two.html");
  const [head, [key, , after], ...more] = await cells(page, "#changes");
  assert.deepEqual(
    [head, key, after, more],
    [["Key", "A: before", "B: after"], "types.drake.hp", "3000", []],
  );
  await page.selectOption("#unit", "drake");
  await page.click("text=Plots");
  await page.waitForSelector(".history");
  const reaches = await page.$$eval(".history", (canvases) =>
    canvases.slice(0, 2).map((canvas) => {
      const { data, width } = canvas
        .getContext("2d")
        .getImageData(0, 0, canvas.width, canvas.height);
      let reach = 0;
      for (let i = 0; i < data.length; i += 4)
        if (data[i + 2] > data[i] + 100) reach = Math.max(reach, ((i / 4) % width) / width);
      return reach;
    }),
  );
  const [long, short] = [a, b].map(
    (replay) => JSON.parse(skirmish("inspect", replay, "--json")).ticks,
  );
  assert.ok(
    short < long / 2 && reaches[0] > 0.98 && Math.abs(reaches[1] - short / long) < 0.1,
    reaches.join(),
  );
  assert.equal(await page.locator(".plot:has-text('hate.list') .legend").count(), 1);
});

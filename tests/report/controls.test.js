import assert from "node:assert/strict";
import { test } from "node:test";
import { goTo, open, record, skirmish, tickOf, writtenBy } from "./harness.js";

skirmish("view", record("bot/cloister", "controls"), "--out", "controls.html");

async function playing(t) {
  const page = await open(t, "controls.html");
  await page.selectOption("#unit", "lists#0");
  await goTo(page, 500);
  await page.click("#play");
  return page;
}

const isPlaying = async (page) => (await page.textContent("#play")) === "Pause";
const secondsOf = (page) => page.$eval("#time", (time) => parseFloat(time.textContent));

/** Waits until the page has played so many more seconds. */
async function playOn(page, seconds) {
  const until = (await secondsOf(page)) + seconds;
  await page.waitForFunction(
    (end) => parseFloat(document.getElementById("time").textContent) >= end,
    until,
  );
}

/** Where the picked unit's label is, from the middle of the map. */
async function offsetOf(page, unit, action) {
  const label = (await writtenBy(page, action)).findLast(({ text }) =>
    text.startsWith(`${unit}: `),
  );
  const { width, height } = await page.locator(".board canvas").boundingBox();
  return label && [label.x - width / 2, label.y - height / 2];
}

test("a slow click during play goes to the event that was under it", async (t) => {
  const page = await playing(t);
  await page.click("text=Log");
  const row = page.locator(".log button").first();
  await row.hover();
  await page.mouse.down();
  const tick = Number(await row.locator("span").first().textContent());
  await playOn(page, 0.6);
  await page.mouse.up();
  assert.deepEqual([await tickOf(page), await isPlaying(page)], [tick, false]);
});

test("a slow click in the unit's panel during play is not lost", async (t) => {
  const page = await playing(t);
  const summary = page.locator("#unit-tab summary");
  await page.click("#play");
  await summary.hover();
  await page.mouse.down();
  await page.evaluate(() => document.getElementById("play").click());
  await playOn(page, 0.6);
  await page.mouse.up();
  assert.ok(await page.$eval("#unit-tab details", (details) => details.open));
});

test("a tick that is typed slowly during play is kept", async (t) => {
  const page = await playing(t);
  await page.click("#tick", { clickCount: 3 });
  for (const digit of "123") {
    await playOn(page, 0.15);
    await page.keyboard.press(digit);
  }
  await page.keyboard.press("Enter");
  assert.deepEqual([await page.inputValue("#scrub"), await isPlaying(page)], ["123", false]);
});

test("Tab reaches every control during play, and the panel keeps its focus", async (t) => {
  const page = await playing(t);
  const reached = [];
  for (let press = 0; press < 22; ++press) {
    await page.keyboard.press("Tab");
    reached.push(
      await page.evaluate(() => document.activeElement.id || document.activeElement.value),
    );
  }
  for (const id of ["forward", "speed", "tick", "in", "fit", "next-death", "meters", "unit"])
    assert.ok(reached.includes(id), id);
  const event = page.locator("#unit-tab .moments button").first();
  await event.focus();
  await playOn(page, 0.4);
  assert.ok(await event.evaluate((button) => button === document.activeElement));
});

test("shortcuts work while a list has the focus", async (t) => {
  const page = await open(t, "controls.html");
  for (const list of ["#unit", "#speed"]) {
    await page.focus(list);
    const [tick, value] = [await tickOf(page), await page.inputValue(list)];
    await page.keyboard.press("ArrowRight");
    assert.deepEqual([await tickOf(page), await page.inputValue(list)], [tick + 1, value]);
    await page.keyboard.press("Space");
    assert.ok(await isPlaying(page));
    await page.keyboard.press("Space");
  }
});

test("typing a name in the unit list picks the unit, and fires no shortcut", async (t) => {
  const page = await open(t, "controls.html");
  await goTo(page, 500);
  await page.click("#unit");
  await page.keyboard.press("Escape");
  await page.focus("#unit");
  await page.keyboard.type("lists#2 (l");
  assert.deepEqual(
    [await page.inputValue("#unit"), await tickOf(page), await isPlaying(page)],
    ["lists#2", 500, false],
  );
  for (const key of ["Escape", "x"]) await page.keyboard.press(key);
  assert.equal(await page.inputValue("#unit"), "lists#2");
  assert.ok((await tickOf(page)) > 500);
});

test("no box or list lets a letter through to the shortcuts", async (t) => {
  const page = await open(t, "controls.html");
  await goTo(page, 500);
  for (const tab of await page.locator("#tabs button").all()) {
    await tab.click();
    const controls = page.locator(":is(select, [type=search], [type=number]):visible");
    for (const control of await controls.all()) {
      await control.pressSequentially("xtc");
      assert.deepEqual(
        [await page.inputValue("#scrub"), await page.isChecked("#follow")],
        ["500", false],
      );
    }
  }
});

test("shortcuts work again after a choice with the pointer", async (t) => {
  const page = await open(t, "controls.html");
  await page.focus("#unit");
  await page.dispatchEvent("#unit", "pointerdown");
  await page.selectOption("#unit", "single#2");
  await page.keyboard.press("x");
  assert.match(await page.textContent("#notice"), /killed/);
});

test("the browser's Back and Forward undo and redo jumps, but not steps", async (t) => {
  const page = await open(t, "controls.html");
  const expectPlace = (place) =>
    page.waitForFunction(
      ([tick, unit]) =>
        document.getElementById("tick").value === String(tick) &&
        document.getElementById("unit").value === unit,
      place,
    );
  await goTo(page, 500);
  await page.selectOption("#unit", "single#2");
  for (const key of ["ArrowRight", "ArrowRight", "x"]) await page.keyboard.press(key);
  const death = await tickOf(page);
  for (const [way, place] of [
    ["back", [502, "single#2"]],
    ["back", [500, ""]],
    ["forward", [502, "single#2"]],
    ["forward", [death, "single#2"]],
  ]) {
    await page.evaluate((move) => history[move](), way);
    await expectPlace(place);
  }
  await page.evaluate(() => (location.hash = ""));
  await expectPlace([0, ""]);
});

test("keys zoom in on a unit, pan, and follow it", async (t) => {
  const page = await open(t, "controls.html");
  const zoomIn = async () => {
    for (let press = 0; press < 8; ++press) await page.keyboard.press("+");
  };
  await zoomIn();
  const inSight = await writtenBy(page, () => page.keyboard.press("Home"));
  assert.ok(inSight.some(({ text }) => /^(lists|single)#/.test(text)));

  await page.keyboard.press("f");
  await page.selectOption("#unit", "lists#0");
  const [x] = await offsetOf(page, "lists#0", zoomIn);
  assert.ok(Math.abs(x) < 1);
  const [panned] = await offsetOf(page, "lists#0", () => page.keyboard.press("l"));
  assert.ok(Math.abs(panned + 60) < 1);
  await page.keyboard.press("c");
  const [followed] = await offsetOf(page, "lists#0", () => page.keyboard.press("Shift+ArrowRight"));
  assert.ok(Math.abs(followed) < 1);
});

test("the address keeps the tick and the unit", async (t) => {
  const page = await open(t, "controls.html");
  await page.selectOption("#unit", "single#2");
  await goTo(page, 777);
  await page.waitForURL(/#tick=777&unit=single%232$/);
  await page.reload();
  assert.deepEqual([await tickOf(page), await page.inputValue("#unit")], [777, "single#2"]);
  await page.goto(page.url().replace(/#.*/, "#tick=5&unit=nobody"));
  await page.waitForFunction(() => document.getElementById("tick").value === "5");
  assert.equal(await page.inputValue("#unit"), "");
});

test("a narrowed window shows the whole map again", async (t) => {
  const page = await open(t, "controls.html");
  const corner = () =>
    page.$eval(
      ".board canvas",
      (canvas) => canvas.getContext("2d").getImageData(0, canvas.height / 2, 1, 1).data[3],
    );
  await page.setViewportSize({ width: 390, height: 760 });
  await page.waitForFunction(() => document.querySelector(".board canvas").width === 390);
  assert.equal(await corner(), 0);
});

test("the controls stay where they are", async (t) => {
  skirmish(
    "view",
    "controls/replays/cloister/1.skr",
    record("bot/cloister", "other", "--set", "types.lists.hp=50"),
    "--out",
    "both.html",
  );
  const page = await open(t, "both.html");
  const places = () =>
    page.$$eval("#controls *, #boards, #tabs", (all) =>
      all.map((one) => JSON.stringify(one.getBoundingClientRect())),
    );
  const before = await places();
  for (const key of ["End", "Home", "x", "Space"]) {
    await page.keyboard.press(key);
    assert.deepEqual(await places(), before, key);
  }
});

import assert from "node:assert/strict";
import { test } from "node:test";
import { goTo, imported, record, shoot, viewed } from "./harness.js";

const witch = record("automata/bog-witch", "before");
const bolder = record(
  "automata/bog-witch",
  "after",
  "--set",
  "mu.automata.1.state.2.priority.0.TransitionValue=70",
);

/** Whether all of an element can be seen without scrolling anything. */
const isInView = (locator) =>
  locator.evaluate(
    (element) =>
      new Promise((resolve) =>
        new IntersectionObserver(([{ intersectionRatio }]) =>
          resolve(intersectionRatio > 0.99),
        ).observe(element),
      ),
  );

for (const replays of [[witch], [witch, bolder]]) {
  test(`Why stays in view and in place, with ${replays.length} replays and any tab`, async (t) => {
    const page = await viewed(t, ...replays);
    await page.setViewportSize({ width: 1280, height: 800 });
    await page.selectOption("#unit", "coven#0");
    const places = new Set();
    for (const tick of [100, 770, 800, 1500]) {
      await goTo(page, tick);
      for (const tab of ["Unit", "Meters", "Log"]) {
        await page.getByRole("button", { name: tab, exact: true }).click();
        const verdict = page.getByText(/^At tick \d+ it decided/).first();
        assert.ok(await isInView(verdict), `tick ${tick}, ${tab}`);
        places
          .add((await verdict.boundingBox()).y)
          .add((await page.locator("#tabs").boundingBox()).y);
      }
    }
    assert.equal(places.size, 2);
  });
}

test("the deciding rules of two replays stand side by side, and come first", async (t) => {
  const page = await viewed(t, witch, bolder);
  await page.setViewportSize({ width: 1280, height: 800 });
  for (const [row, rule, verdicts] of [
    [0, "priority.0 (dec_hp_per", [/^its condition does not hold.*value 60/, /^chosen.*value 70/]],
    [1, "priority.1 (in_enemy", [/^chosen/, /^an earlier rule fired/]],
  ]) {
    const line = page.locator("#why tbody tr").nth(row);
    assert.ok((await line.locator("th").textContent()).includes(rule));
    assert.ok(await isInView(line));
    const sides = await line.locator("td").all();
    for (const [i, side] of sides.entries()) assert.match(await side.textContent(), verdicts[i]);
    const [a, b] = await Promise.all(sides.map((side) => side.boundingBox()));
    assert.ok(a.y === b.y && a.x + a.width <= b.x);
  }
});

const long = "a_name_that_goes_on_and_on_for_far_too_long_to_fit_on_a_telephone";
const crowded = imported("crowded", [
  { scenario: long },
  { tick: 0, unit: long, faction: long, position: [0, 0], hp: 2e9, [long]: 1, reason: long },
  { tick: 0, unit: "b", faction: "b", hp: 1 },
  { tick: 0, input: long },
  { tick: 1, unit: long, event: "hit", target: "b", value: 1234567890 },
  { tick: 1, unit: long, event: "heal", target: long, value: 1234567890 },
  { tick: 1, unit: "b", event: "death", target: long, detail: long },
  { end: 2, winner: long },
]);

for (const [name, replays] of Object.entries({
  pair: [witch, bolder],
  bots: [record("bot/cloister", "bots")],
  control: [record("script/control", "control")],
  playthrough: [crowded],
})) {
  test(`no figures of the score overlap, and nothing scrolls sideways: ${name}`, async (t) => {
    const page = await viewed(t, ...replays);
    await page.selectOption("#unit", { index: 1 });
    for (const key of ["End", "x", "Shift+x"]) await page.keyboard.press(key);
    for (const width of [320, 390, 820]) {
      await page.setViewportSize({ width, height: 700 });
      const spills = await page.$$eval("#score td, #score thead th + th", (all) =>
        all
          .filter((cell) => {
            const text = document.createRange();
            text.selectNodeContents(cell);
            const [inner, outer] = [text, cell].map((one) => one.getBoundingClientRect());
            return cell.textContent && (inner.left < outer.left || inner.right > outer.right + 0.5);
          })
          .map((cell) => cell.textContent),
      );
      assert.deepEqual(spills, [], `${width} px`);
      for (const tab of await page.locator("#tabs button").all()) {
        await tab.click();
        const excess = await page.$$eval("html, #panel, .tab, #decision", (all) =>
          all.filter((one) => one.scrollWidth > one.clientWidth).map((one) => one.id || "the page"),
        );
        assert.deepEqual(excess, [], `${width} px, ${await tab.textContent()}`);
      }
      await shoot(page, `${name}-${width}`);
    }
  });
}

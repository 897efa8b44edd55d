import { writeFileSync } from "node:fs";
import { join } from "node:path";
import { folder } from "./harness.js";

export const chartData = (page, section) =>
  page.$eval(`${section} canvas`, (canvas) =>
    globalThis.Chart.getChart(canvas).data.datasets.map((set) => set.data),
  );

export const items = (page, list) => page.locator(`#${list} li`).allTextContents();

/** Two men, of whom the first has so much life. */
export function brawl(name, hp, more = "") {
  writeFileSync(
    join(folder, `${name}.toml`),
    `ticks = 600
stop = "one_side_left"
map.size = [8, 4]
factions = { a = { b = "aggressive" }, b = { a = "aggressive" } }
skills.hit = { kind = "melee", damage = [1, 19], cooldown_ms = 400 }
types.a = { model = "script", hp = ${hp}, skills = ["hit"], ai.fight = true }
types.b = { model = "script", hp = 100, skills = ["hit"], ai.fight = true }
spawn = [{ name = "x", type = "a", faction = "a", at = [1, 1] }, { name = "y", type = "b", faction = "b", at = [2, 1] }]
${more}`,
  );
  return `${name}.toml`;
}

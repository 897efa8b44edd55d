// Plants ten faults in the rules of each model, and checks that the model's own tests catch each.
// Goldens take no part. One build holds all the faults, and SKIRMISH_FAULT turns one on.
// Usage: node tests/scripts/faults.mjs     `./dev faults` installs what it needs.
import { execFile, execFileSync } from "node:child_process";
import { existsSync, mkdirSync, readFileSync, readdirSync, writeFileSync } from "node:fs";
import { dirname, join } from "node:path";

/** By file: an expression that stands there once, and what it becomes. */
const faults = {
  "automata/decision.hpp": [
    ["squared_gap >= range * range", "squared_gap > range * range"],
    ["squared_gap < (range + 1) * (range + 1)", "squared_gap < range * range"],
  ],
  "automata/transitions.cpp": [
    ["world.hp(decision.self) <= rule.value", "world.hp(decision.self) < rule.value"],
    ["decision.aggro >= rule.value", "decision.aggro > rule.value"],
    ["decision.aggro <= rule.value", "decision.aggro >= rule.value"],
    ["weaker(other, weakest)", "weaker(weakest, other)"],
  ],
  "automata/aggro.cpp": [
    ["slot.value > most", "slot.value >= most"],
    ["axis_distance(here, there) <= range", "axis_distance(here, there) < range"],
  ],
  "automata/brain.cpp": [
    ["now + rule->delay", "now"],
    ["event.value / heal_divisor", "event.value / damage_divisor"],
  ],
  "hate/hate_list.cpp": [
    ["key() < other.key()", "other.key() < key()"],
    ["world.hp(unit)", "-world.hp(unit)"],
    ["world.type(unit).level", "-world.type(unit).level"],
    [
      "Wide{-challenger->minus_hate} * 100 > Wide{-held->minus_hate} * margin",
      "Wide{-challenger->minus_hate} * 100 >= Wide{-held->minus_hate} * margin",
    ],
    ["in_melee ? type_config.melee_margin : type_config.ranged_margin", "type_config.melee_margin"],
  ],
  "hate/brain.cpp": [
    ["life <= most * windows[i].high", "life < most * windows[i].high"],
    ["life < most * windows[i].low", "false"],
    ["whole / std::ssize(haters)", "whole"],
  ],
  "hate/escape.cpp": [
    ["offset.x * away.x + offset.y * away.y >= 0", "offset.x * away.x + offset.y * away.y <= 0"],
  ],
  "hate/fight.cpp": [["mind_.until <= world_.now()", "mind_.until < world_.now()"]],
  "pet/follow.cpp": [
    [
      "decision_.beyond(boss_at_, params.warp_distance)",
      "decision_.beyond(boss_at_, params.warp_distance - 1)",
    ],
    ["!same_room", "false"],
    [
      "!decision_.beyond(boss_at_, push_distance)",
      "!decision_.beyond(boss_at_, push_distance - 1)",
    ],
    [
      "decision_.gap(square) < decision_.gap(*best)",
      "decision_.gap(square) > decision_.gap(*best)",
    ],
  ],
  "pet/combat.cpp": [
    ["option.focus ? target_persistence : 0", "option.focus ? target_persistence - 1 : 0"],
    ["repeats <= most_repeats", "repeats < most_repeats"],
    ["gap >= least * least", "gap >= (least - 1) * (least - 1)"],
    [
      "decision_.params.choose_type == Params::roll",
      "decision_.params.choose_type != Params::roll",
    ],
    ["(ticket -= weight(option)) <= 0", "(ticket -= weight(option)) < 0"],
    ["!decision_.can_reach(there)", "false"],
  ],
  "tactics/turn.cpp": [
    [
      "std::tuple(-a.hate, a.steps, a.unit) < std::tuple(-b.hate, b.steps, b.unit)",
      "std::tuple(-a.hate, b.steps, a.unit) < std::tuple(-b.hate, a.steps, b.unit)",
    ],
    ["hates_[enemy].hate", "-hates_[enemy].hate"],
    [
      "world_.hp(self_) * 100 >= world_.type(self_).hp * type_config_.heal_below",
      "world_.hp(self_) * 100 > world_.type(self_).hp * type_config_.heal_below",
    ],
    ["std::min(gaps.first, gap)", "-gap"],
    ["way >= 0", "true"],
    ["world_.strength(self_, buff->state) != 0", "false"],
    ["!round_units || !world_.held(tile)", "true"],
  ],
  "tactics/attack.cpp": [
    ["stand.steps >= best.steps", "true"],
    ["attack.hate += target.hate", "attack.hate = target.hate"],
    [
      "skill_reaches(world, skill, stand.tile, attack.aim)",
      "within(stand.tile, attack.aim, skill.range)",
    ],
  ],
  "bot/senses.cpp": [
    ["faces(world_.position(unit), own_.view)", "true"],
    ["gap * health", "gap + health"],
    ["best.offer(enemy, rating_of(enemy))", "best.offer(enemy, 0)"],
    ["missile.heading.along(offset) <= missile.left + body_radius", "true"],
    ["remembered && closest == nullptr", "remembered"],
    ["std::numeric_limits<int>::max() - squared_gap", "squared_gap"],
  ],
  "bot/moves.cpp": [
    ["aside > 0", "aside < 0"],
    [
      "world_.hp(self_) * 100 >= world_.type(self_).hp * own_.self_preservation",
      "world_.hp(self_) * 100 > world_.type(self_).hp * own_.self_preservation",
    ],
  ],
  "bot/projectiles.cpp": [["unit == owner", "false"]],
  "bot/decision.cpp": [["gap < weapon.min_range", "false"]],
};

const tree = "build/faults/source";
const planted = [];
const texts = new Map();
for (const [name, changes] of Object.entries(faults)) {
  const file = `core/models/${name}`;
  let text = readFileSync(file, "utf8");
  for (const [sound, faulty] of changes) {
    const parts = text.split(sound);
    if (parts.length !== 2) throw new Error(`${file} has "${sound}" ${parts.length - 1} times`);
    planted.push({ model: dirname(name), label: `${name}: ${sound} -> ${faulty}` });
    text = parts.join(`(fault(${planted.length}) ? (${faulty}) : (${sound}))`);
  }
  texts.set(file, `#include "fault.hpp"\n${text}`);
}
texts.set(
  "fault.hpp",
  `#pragma once
#include <cstdlib>
inline bool fault(int number) {
  static const char* const chosen = std::getenv("SKIRMISH_FAULT");
  return chosen != nullptr && std::atoi(chosen) == number;
}`,
);

const listed = execFileSync("git", ["ls-files", "-co", "--exclude-standard"], { encoding: "utf8" });
for (const file of [...listed.split("\n").filter(existsSync), "fault.hpp"]) {
  const bytes = Buffer.from(texts.get(file) ?? readFileSync(file));
  const copy = join(tree, file);
  mkdirSync(dirname(copy), { recursive: true });
  if (!existsSync(copy) || !bytes.equals(readFileSync(copy))) writeFileSync(copy, bytes);
}
const options = ["-GNinja", "-DCMAKE_BUILD_TYPE=None", "-DSKIRMISH_BENCHMARKS=OFF"];
execFileSync("cmake", ["-S", tree, "-B", "build/faults", ...options]);
execFileSync("ninja", ["-C", "build/faults", "--quiet", "skirmish_tests"], { stdio: "inherit" });

/** The first of the model's tests to fail with that fault, if any does. */
function firstFailure(model, number) {
  const suites = readdirSync(`tests/models/${model}`).flatMap((file) =>
    [...readFileSync(`tests/models/${model}/${file}`, "utf8").matchAll(/^TEST\w*\((\w+)/gm)].map(
      ([, suite]) => `${suite}.*`,
    ),
  );
  const flags = [
    "--gtest_fail_fast",
    `--gtest_filter=${[...new Set(suites)].join(":")}-*Scenarios.*`,
  ];
  const env = { ...process.env, SKIRMISH_FAULT: String(number) };
  return new Promise((resolve) => {
    execFile("build/faults/tests/skirmish_tests", flags, { env }, (error, said) =>
      resolve(error ? (/FAILED {2}\] (\S+)/.exec(said)?.[1] ?? "a crash") : undefined),
    );
  });
}

for (const model of new Set(planted.map((fault) => fault.model))) {
  const failure = await firstFailure(model, 0);
  if (failure) throw new Error(`${failure} fails without any fault`);
}
let missed = 0;
for (const [index, { model, label }] of planted.entries()) {
  const failure = await firstFailure(model, index + 1);
  console.log(
    `${failure ? "caught" : "MISSED"}  ${label}${failure ? `\n          by ${failure}` : ""}`,
  );
  missed += failure ? 0 : 1;
}
console.log(`${planted.length - missed} of ${planted.length} faults were caught.`);
process.exitCode = missed > 0 ? 1 : 0;

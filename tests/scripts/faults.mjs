// Plants faults in the rules of each model, of encounters, of shared files and of tournaments, and checks that their own tests catch each.
// Goldens take no part. One build holds all the faults, and SKIRMISH_FAULT turns one on.
// Usage: node tests/scripts/faults.mjs [PATTERN]     `./dev faults` installs what it needs.
// With a pattern, it tries only the faults whose file or expression matches it.
import { execFile, execFileSync } from "node:child_process";
import { existsSync, mkdirSync, readFileSync, readdirSync, writeFileSync } from "node:fs";
import { dirname, join } from "node:path";

import { faults } from "./planted_faults.mjs";

const tree = "build/faults/source";
const planted = [];
const texts = new Map();
for (const [name, changes] of Object.entries(faults)) {
  const file = `core/${name}`;
  let text = readFileSync(file, "utf8");
  for (const [sound, faulty] of changes) {
    const parts = text.split(sound);
    if (parts.length !== 2) throw new Error(`${file} has "${sound}" ${parts.length - 1} times`);
    planted.push({
      model: name.startsWith("models/") ? dirname(name) : name.split("/")[0],
      label: `${name}: ${sound} -> ${faulty}`,
      number: planted.length + 1,
    });
    text = parts.join(`(fault(${planted.length}) ? (${faulty}) : (${sound}))`);
  }
  texts.set(file, `#include "fault.hpp"\n${text}`);
}
const pattern = new RegExp(process.argv[2] ?? "");
const chosen = planted.filter(({ label }) => pattern.test(label));
if (chosen.length === 0) throw new Error(`no planted fault matches ${pattern}`);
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
  const own = { sim: /^(ai|combat|triggers).*cpp$/, runs: /^tournament/ }[model] ?? /cpp$/;
  const files = readdirSync(`tests/${model}`, { recursive: true }).filter((file) => own.test(file));
  const suites = files.flatMap((file) =>
    [...readFileSync(`tests/${model}/${file}`, "utf8").matchAll(/^TEST\w*\((\w+)/gm)].map(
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

for (const model of new Set(chosen.map((fault) => fault.model))) {
  const failure = await firstFailure(model, 0);
  if (failure) throw new Error(`${failure} fails without any fault`);
}
let missed = 0;
for (const { model, label, number } of chosen) {
  const failure = await firstFailure(model, number);
  console.log(
    `${failure ? "caught" : "MISSED"}  ${label}${failure ? `\n          by ${failure}` : ""}`,
  );
  missed += failure ? 0 : 1;
}
console.log(`${chosen.length - missed} of ${chosen.length} faults were caught.`);
process.exitCode = missed > 0 ? 1 : 0;

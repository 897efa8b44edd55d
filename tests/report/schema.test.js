import Ajv from "ajv";
import assert from "node:assert/strict";
import { readdirSync, readFileSync } from "node:fs";
import { join } from "node:path";
import { test } from "node:test";
import { root, skirmish } from "./harness.js";

const schema = skirmish("schema");
const validate = new Ajv({ strictTypes: false }).compile(JSON.parse(schema));
const filesIn = (folder, ending) =>
  readdirSync(join(root, folder), { recursive: true })
    .filter((file) => file.endsWith(ending))
    .map((file) => join(root, folder, file));

function asJson(file) {
  skirmish("run", file, "--seed", 1, "--ticks", 1, "--set", "name=s", "--out", "out");
  return JSON.parse(skirmish("inspect", "out/replays/s/1.skr", "--scenario", "--json"));
}

test("every bundled scenario fits the schema", () => {
  for (const file of filesIn("scenarios", ".toml"))
    assert.ok(validate(asJson(file)), `${file}: ${JSON.stringify(validate.errors)}`);
});

test("it refuses another model's key, a wrong type, a wrong choice and a number out of range", () => {
  const raid = asJson(join(root, "scenarios/hate/raid.toml"));
  for (const fault of [
    { leash_distance: 3 },
    { alert_range: "far" },
    { kind: "fish" },
    { alert_range: 5000 },
  ]) {
    const broken = structuredClone(raid);
    Object.assign(broken.types.drake.ai, fault);
    assert.ok(!validate(broken), JSON.stringify(fault));
  }
});

test("it takes the keys of shared files, which need not be whole", () => {
  const shared = {
    include: "base.toml",
    import: { types: "units.csv", decimal: "," },
    types: { chief: { like: "orc" } },
    spawn: [{ name: "a", at: "gate", count: 0 }],
    variants: { tough: { "types.orc.hp": 9 } },
    tournament: {
      sides: ["a", "b"].map((faction) => ({ faction, at: "gate" })),
      entrants: { x: [{ type: "orc" }] },
    },
  };
  assert.ok(validate(shared), JSON.stringify(validate.errors));
  assert.ok(!validate({ spawn: shared.spawn }));
  assert.ok(!validate({ tournament: { entrant: {} } }));
});

test("its sample reaches every key that a reader asks for", () => {
  for (const file of [...filesIn("core/models", ".cpp"), ...filesIn("core/sim", ".cpp")]) {
    for (const [, key] of readFileSync(file, "utf8").matchAll(
      /\b(?:table|ai|section_?|order|root|items|spawn)\["(\w+)"\]/g,
    )) {
      assert.ok(schema.includes(`"${key}": {`), `${file}: ${key}`);
    }
  }
});

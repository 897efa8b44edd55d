// What commands.mjs times: each command, on an input of size 1 and one of size 10.
import { existsSync, readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { duel, raid, realTables } from "./inputs.mjs";

/**
 * @typedef {import("./inputs.mjs").Inputs} Inputs
 * @typedef {import("./inputs.mjs").Words} Words
 * @typedef {object} Yardstick Other work that a case is held to, at size 10.
 * @property {string} name
 * @property {Words[]} commands
 * @property {number} most How many times as long the case may take.
 * @typedef {object} Case
 * @property {string} name
 * @property {(size: number) => Words} words
 * @property {() => Yardstick} [against]
 * @property {boolean} [hasOneSize]
 * @property {string} [lacks] A folder that it needs, and that is absent.
 */

const oneJob = ["--jobs", 1];

/**
 * @param {string} scenario
 * @param {number} count
 * @param {Words} more
 */
function seeds(scenario, count, ...more) {
  return ["run", scenario, "--seeds", `1..${count}`, ...oneJob, ...more];
}

/**
 * @param {string} name
 * @param {number} most
 * @param {Words[]} commands
 * @returns {Yardstick}
 */
function yardstick(name, most, ...commands) {
  return { name, most, commands };
}

/**
 * @param {Inputs} inputs
 * @returns {Case[]}
 */
function runCases({ out }) {
  const keeping = {
    "": [],
    ", results only": ["--out", out, "--replays", "none"],
    ", replays": ["--out", out],
  };
  const twins = { marine1: 600, marine8: 200, zealot8: 120, marine32: 40, zealot32: 30 };
  return Object.entries(keeping).flatMap(([kept, more]) => [
    ...Object.entries(twins).map(([twin, count]) => ({
      name: `run ${twin}, ${count} seeds${kept}`,
      words: (/** @type {number} */ size) =>
        seeds(`bench/twins/${twin}.toml`, count * size, ...more),
    })),
    {
      name: `run duel, 300 variants${kept}`,
      words: (size) => seeds(duel, 1, "--sweep", `types.archer.mana=1..${300 * size}`, ...more),
      against: () => yardstick("as many seeds", 3, seeds(duel, 3000, ...more)),
    },
  ]);
}

/** @returns {Case[]} */
function luaCases() {
  const [tree, plain] = ["warden", "lich"].map((boss) => `scenarios/lua/${boss}.toml`);
  return [
    {
      name: "run, 20 seeds of a boss with a behaviour tree",
      words: (size) => seeds(tree, 20 * size),
      against: () => yardstick("a boss in plain Lua", 3, seeds(plain, 200)),
    },
    {
      name: "run, 20 seeds of SMAC's 3s_vs_5z",
      words: (size) => seeds("scenarios/smac/3s_vs_5z.toml", 20 * size),
    },
    {
      name: "run, 500 seeds of crowd control, shields and channels",
      words: (size) => seeds("scenarios/script/control.toml", 500 * size),
    },
  ];
}

/**
 * @param {Inputs} inputs
 * @returns {Case[]}
 */
function replayCases(inputs) {
  const simulating = (/** @type {number} */ most) => () =>
    yardstick("simulating it", most, inputs.brawl(10));
  const writing = ["--out", inputs.out];
  /** @type {(command: string, most: number, ...more: Words) => Case} */
  const reading = (command, most, ...more) => ({
    name: [command, ...more.filter((word) => !writing.includes(String(word)))].join(" "),
    words: (size) => [command, inputs.replay(size), ...more],
    against: simulating(most),
  });
  return [
    { name: "bench brawl", words: (size) => inputs.brawl(size) },
    reading("inspect", 1),
    reading("inspect", 3, "--events"),
    reading("inspect", 1, "--state"),
    reading("explain", 1, "--tick", 2900, "--unit", "reds#1"),
    reading("verify", 3),
    reading("view", 10, ...writing),
    {
      name: "diff of two replays",
      words: (size) => ["diff", inputs.replay(size), inputs.replay(size, 2)],
      against: simulating(1),
    },
    {
      name: "recover",
      words: (size) => ["recover", inputs.cutReplay(size), ...writing],
      against: simulating(1),
    },
    {
      name: "import, units that come and go",
      words: (size) => ["import", inputs.trace(size), ...writing],
    },
  ];
}

/**
 * @param {Inputs} inputs
 * @returns {Case[]}
 */
function folderCases(inputs) {
  const { out } = inputs;
  const change = ["--set", "skills.sword.damage=[15,23]"];
  const bare = ["--replays", "none"];
  /** @type {Record<string, (size: number) => Words>} */
  const batches = {
    "300 duels": (size) => seeds(duel, 300 * size, ...bare),
    "100 duels with replays": (size) => seeds(duel, 100 * size),
    "10 variants of 20 duels": (size) =>
      seeds(duel, 20, "--sweep", `types.archer.mana=1..${10 * size}`, ...bare),
  };
  /** @type {Case[]} */
  const cases = Object.entries(batches).flatMap(([name, batch]) => {
    const one = (/** @type {number} */ size) => [batch(size)];
    const two = (/** @type {number} */ size) => [batch(size), [...batch(size), ...change]];
    const shards = (/** @type {number} */ size) =>
      ["0/2", "1/2"].map((shard) => [...batch(size), "--shard", shard]);
    /** @type {(command: string, most: number, runs: typeof one, ...more: Words) => Case} */
    const reading = (command, most, runs, ...more) => ({
      name: `${command}, ${name}`,
      words: (size) => [command, ...runs(size).map((words) => inputs.batch(words)), ...more],
      against: () =>
        yardstick("making them", most, ...runs(10).map((words) => [...words, "--out", out])),
    });
    return [
      reading("diff", 2, two, ...oneJob),
      { ...reading("diff", 2, two, ...oneJob, "--json"), name: `diff --json, ${name}` },
      reading("compare", 1, two),
      reading("table", 1, one),
      reading("report", 2, one, "--out", out, ...oneJob),
      reading("merge", 1, shards, "--out", out, ...oneJob),
    ];
  });
  const check = (/** @type {number} */ size) => [
    ...["check", raid, "--seeds", `1..${20 * size}`, ...oneJob],
    "--golden",
  ];
  const golden = (/** @type {number} */ size) =>
    inputs.once(`golden ${size}`, (path) => inputs.run([...check(size), path, "--update"]));
  const running = () => yardstick("running it", 2, seeds(raid, 200));
  return [
    ...cases,
    { name: "check, 20 raids", words: (size) => [...check(size), golden(size)], against: running },
    {
      name: "check --update, 20 raids",
      words: (size) => [...check(size), out, "--update"],
      against: running,
    },
  ];
}

/**
 * @param {Inputs} inputs
 * @returns {Case[]}
 */
function queryCases(inputs) {
  const healerFirst = `SELECT seed, h.target, h.detail
    FROM events h JOIN events t USING (scenario, variant, seed, event)
    WHERE event = 'death' AND h.unit = 'healer' AND t.unit = 'tank' AND h.tick < t.tick`;
  return ["all", "none"].map((replays) => ({
    name: `query, who died first in 100 raids, --replays ${replays}`,
    words: (size) => [
      ...["query", inputs.batch(seeds(raid, 100 * size, "--replays", replays))],
      ...[healerFirst, ...oneJob],
    ],
    against: () => yardstick("recording them", 1, seeds(raid, 1000, "--out", inputs.out)),
  }));
}

/**
 * @param {Inputs} inputs
 * @returns {Case[]}
 */
function rosterCases(inputs) {
  /** @type {(size: number, name: string) => string} */
  const file = (size, name) => join(inputs.roster(size), name);
  return [
    {
      name: "run, a duel from a sheet of 100 types",
      words: (size) => seeds(file(size, "duel.toml"), 1),
    },
    {
      name: "run --variants, 100 of a duel from a sheet of 100 types",
      words: (size) => seeds(file(size, "duel.toml"), 10, "--variants", "all"),
      against: () => yardstick("as many seeds", 3, seeds(file(10, "duel.toml"), 10000)),
    },
    {
      name: "run, a Tiled map of 40,000 tiles",
      words: (size) => seeds(file(size, "tiled.toml"), 1),
    },
    {
      name: "apply, to a sheet of 100 types",
      words: (size) => ["apply", file(size, "duel.toml"), "--set", "types.t1.hp=77", "--dry-run"],
      against: () => yardstick("one run", 8, seeds(file(10, "duel.toml"), 1)),
    },
    {
      name: "tournament, 100 seeds of 4 entrants",
      words: (size) => [
        "tournament",
        file(1, "league.toml"),
        "--seeds",
        `1..${100 * size}`,
        ...oneJob,
      ],
      against: () => yardstick("as many duels", 1.5, seeds(file(1, "duel.toml"), 12000)),
    },
    {
      name: "tournament, 12 matches of 20 seeds",
      words: (size) => ["tournament", file(size, "league.toml"), "--seeds", "1..20", ...oneJob],
      against: () => yardstick("as many duels", 3, seeds(file(10, "duel.toml"), 2640)),
    },
  ];
}

/**
 * @param {Inputs} inputs
 * @returns {Case[]}
 */
function searchCases(inputs) {
  const twin = readFileSync("bench/twins/marine32.toml", "utf8");
  const marines = (/** @type {number} */ count) =>
    inputs.once(`marines ${count}.toml`, (path) =>
      writeFileSync(path, twin.replaceAll("count = 32", `count = ${count}`)),
    );
  return [
    {
      name: "sensitivity, 100 duels",
      words: (size) => [
        ...["sensitivity", duel, "--metric", "ticks", "--keys", "types.*.hp"],
        ...["--seeds", `1..${100 * size}`, ...oneJob],
      ],
      against: () => yardstick("its runs", 1.5, seeds(duel, 5000)),
    },
    {
      name: "tune, a duel of more life",
      words: (size) => [
        ...["tune", duel, "--set", `types.archer.hp=${150 * size}`, "--set", "ticks=15000"],
        ...["--vary", `types.knight.hp=1..${400 * size}`, "--target", "wins.north=0.5", ...oneJob],
      ],
    },
    {
      name: "shrink, 3 marines a side",
      words: (size) => [
        ...["shrink", marines(3 * size), "--set", "skills.weapon.damage=7"],
        ...["--out", inputs.out, ...oneJob],
      ],
    },
  ];
}

/**
 * @param {Inputs} inputs
 * @returns {Case[]}
 */
function engineCases(inputs) {
  const batch = (/** @type {number} */ count, /** @type {Words} */ ...more) =>
    seeds("examples/game/cellar.toml", count, "--engine", ...more);
  const slow = () => `sleep 0.5; exec ${inputs.game()}`;
  return [
    { name: "run, 50 seeds of a game in C", words: (size) => batch(50 * size, inputs.game()) },
    {
      name: "run --keep-alive, 50 seeds of a game in C",
      words: (size) => batch(50 * size, inputs.game(), "--keep-alive"),
      against: () => yardstick("starting it for each", 1, batch(500, inputs.game())),
    },
    {
      name: "run --keep-alive, 3 seeds of a game that takes half a second to start",
      words: (size) => batch(3 * size, slow(), "--keep-alive"),
      against: () => yardstick("starting it for each", 0.2, batch(30, slow())),
    },
    {
      name: "verify, 50 replays of a game in C",
      words: (size) => [
        ...["verify", inputs.batch(batch(50 * size, inputs.game()))],
        ...["--engine", inputs.game(), ...oneJob],
      ],
      against: () => yardstick("running them", 2, batch(500, inputs.game())),
    },
  ];
}

/**
 * @param {Inputs} inputs
 * @param {keyof typeof realTables} game
 * @returns {Case[]}
 */
function tableCases(inputs, game) {
  const fight = (/** @type {number} */ size) => inputs.fight(game, size);
  const cell = game === "d2" ? "d2.monstats.skeleton1.AC" : "mu.monster.0.AttackRate";
  const loading = (/** @type {number} */ most) => () =>
    yardstick("one run", most, seeds(fight(10), 1));
  /** @type {Case[]} */
  const cases = [
    {
      name: "run, 6 variants of 10 seeds",
      words: (size) => seeds(fight(1), 10, "--sweep", `${cell}=1..${6 * size}`),
      against: () => yardstick("as many seeds", 1.5, seeds(fight(1), 600)),
    },
    { name: "run, one seed", words: (size) => seeds(fight(size), 1) },
    { name: "init", words: (size) => inputs.init(game, size), against: loading(5) },
    { name: "lint", words: (size) => ["lint", inputs.tables(game, size)], against: loading(3) },
    { name: "sheet", words: (size) => ["sheet", fight(size)], against: loading(1.5) },
    {
      name: "apply",
      words: (size) => ["apply", fight(size), "--set", `${cell}=77`, "--dry-run"],
      against: loading(5),
    },
    {
      name: "diff",
      words: (size) => ["diff", inputs.tables(game, size), inputs.tables(game, size)],
      against: loading(5),
    },
    {
      name: "sensitivity",
      words: (size) => [
        ...["sensitivity", fight(size), "--metric", "ticks", "--keys", `${game}.*`],
        ...["--seeds", "1..5", ...oneJob],
      ],
    },
  ];
  const lacks = existsSync(realTables[game]) ? undefined : realTables[game];
  return cases.map((one) => ({ ...one, name: `${one.name}, real ${game} tables`, lacks }));
}

/**
 * The first word of a case's name is its command.
 * @param {Inputs} inputs
 * @returns {Case[]}
 */
export function allCases(inputs) {
  return [
    ...runCases(inputs),
    ...luaCases(),
    ...replayCases(inputs),
    ...folderCases(inputs),
    ...queryCases(inputs),
    ...rosterCases(inputs),
    ...searchCases(inputs),
    ...engineCases(inputs),
    ...tableCases(inputs, "d2"),
    ...tableCases(inputs, "mu"),
    ...["completion bash", "manual", "schema"].map((name) => ({
      name,
      words: () => name.split(" "),
      hasOneSize: true,
    })),
  ];
}

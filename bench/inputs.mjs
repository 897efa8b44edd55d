// The inputs of commands.mjs. Each is made once for each size, in one scratch folder.
import { execFileSync, spawnSync } from "node:child_process";
import {
  chmodSync,
  cpSync,
  existsSync,
  mkdirSync,
  readdirSync,
  readFileSync,
  writeFileSync,
} from "node:fs";
import { join, resolve } from "node:path";

/** @typedef {(string | number)[]} Words */

export const duel = "scenarios/script/duel.toml";
export const raid = "scenarios/hate/raid.toml";

/** Real games' tables. They are other people's, and no part of this project. */
export const realTables = {
  d2: resolve("../shared/data/d2/d2r-3.0"),
  mu: resolve("../shared/data/mu-servers/muemu-s6/Data"),
};

/**
 * Appends renamed copies of a table's rows, until it has `size` times as many.
 * @param {string} file
 * @param {number} size
 * @param {RegExp} id Matches the id at the start of a row.
 * @param {(id: string, copy: number) => string} rename
 */
function repeatRows(file, size, id, rename) {
  const lines = readFileSync(file, "latin1").split("\n");
  const rows = lines.slice(1).filter((line) => id.test(line));
  const copies = [];
  for (let copy = 1; copy < size; ++copy)
    copies.push(...rows.map((row) => row.replace(id, (old) => rename(old, copy))));
  lines.splice(lines.lastIndexOf(rows[rows.length - 1]) + 1, 0, ...copies);
  writeFileSync(file, lines.join("\n"), "latin1");
}

export class Inputs {
  /**
   * @param {string} program
   * @param {string} folder
   */
  constructor(program, folder) {
    this.program = program;
    this.folder = folder;
    /** Where a timed command may write. It is removed after each. */
    this.out = join(folder, "out");
  }

  /**
   * Runs the program, and returns the seconds that it took. A difference or a finding is no failure.
   * @param {Words} words
   */
  run(words) {
    const start = performance.now();
    const { status, stderr } = spawnSync(this.program, words.map(String), {
      stdio: ["ignore", "ignore", "pipe"],
      maxBuffer: 1 << 28,
    });
    if (status !== 0 && status !== 1) throw new Error(`skirmish ${words.join(" ")}: ${stderr}`);
    return (performance.now() - start) / 1000;
  }

  /**
   * @param {string} name
   * @param {(path: string) => unknown} make
   */
  once(name, make) {
    const path = join(this.folder, name.replace(/[^\w.]+/g, "-"));
    if (!existsSync(path)) make(path);
    return path;
  }

  /**
   * A result folder.
   * @param {Words} words Those of a `run`.
   */
  batch(words) {
    return this.once(words.join(" "), (path) => this.run([...words, "--out", path]));
  }

  /**
   * A brawl's replay, with 100 units for each step of size.
   * @param {number} size
   * @param {number} seed
   */
  replay(size, seed = 1) {
    return this.once(`brawl ${size} ${seed}.skr`, (path) =>
      this.run([...this.brawl(size), "--seed", seed, "--record", path]),
    );
  }

  /** @param {number} size */
  brawl(size) {
    return ["bench", "brawl", "--model", "hate", "--units", 100 * size, "--ticks", 3000];
  }

  /** @param {number} size */
  cutReplay(size) {
    const bytes = readFileSync(this.replay(size));
    return this.once(`cut ${size}.skr`, (path) => writeFileSync(path, bytes.subarray(0, -100)));
  }

  /**
   * A trace in which ten units live at a time, and one comes and one goes in each tick.
   * @param {number} size
   */
  trace(size) {
    return this.once(`trace ${size}.jsonl`, (path) => {
      const end = 5000 * size;
      /** @type {object[]} */
      const lines = [{}];
      for (let tick = 0; tick < end; ++tick) {
        lines.push({ tick, unit: `u${tick}`, faction: "f", position: [1, 2], hp: 5 });
        if (tick >= 10) lines.push({ tick, unit: `u${tick - 10}`, status: "gone" });
      }
      writeFileSync(path, [...lines, { end }].map((line) => JSON.stringify(line) + "\n").join(""));
    });
  }

  /**
   * A folder with a sheet of 100 types for each step of size, and scenarios that share it.
   * @param {number} size
   */
  roster(size) {
    /** @type {(count: number, line: (i: number) => string | number, between?: string) => string} */
    const lines = (count, line, between = "\n") =>
      Array.from({ length: count }, (_, i) => line(i)).join(between);
    const sides = ['faction = "west", at = [2, 2]', 'faction = "east", at = [17, 2]'];
    const width = 200 * size;
    const files = {
      "units.csv": `name,like,hp,dodge\n${lines(100 * size, (i) => `t${i},base,${100 + (i % 40)},${i % 7}.5`)}`,
      "roster.toml": `import.types = "units.csv"
        ticks = 3000
        stop = "one_side_left"
        map.size = [20, 9]
        factions = { west.east = "aggressive", east.west = "aggressive" }
        skills.bow = { kind = "ranged", damage = [5, 15] }
        types.base = { model = "script", skills = ["bow"], ai.fight = true }`,
      "duel.toml": `include = "roster.toml"
        spawn = [${lines(2, (i) => `{ name = "s${i}", type = "t${i}", count = 3, ${sides[i]} }`, ", ")}]
        ${lines(100 * size, (i) => `variants.v${i}.spawn.s1.type = "t${i}"`)}`,
      "league.toml": `include = "roster.toml"
        tournament.sides = [{ ${sides.join(" }, { ")} }]
        ${lines(size > 1 ? 12 : 4, (i) => `tournament.entrants.e${i} = [{ type = "t${i}", count = 3 }]`)}`,
      "tiled.toml": 'include = "duel.toml"\nmap.file = "map.tmj"',
      "map.tmj": `{"width": ${width}, "height": 200, "tilewidth": 8, "tileheight": 8, "layers": [
        {"type": "tilelayer", "name": "walls", "width": ${width}, "height": 200,
         "data": [${lines(width * 200, (i) => Number(i > 9 * width && i % 11 === 0), ",")}]}]}`,
    };
    return this.once(`roster ${size}`, (path) => {
      mkdirSync(path);
      for (const [name, text] of Object.entries(files)) writeFileSync(join(path, name), text);
    });
  }

  /** The program of a small game with an engine of its own. */
  game() {
    return this.once("cellar", (path) =>
      execFileSync("cc", ["-O2", "-Iinclude", "examples/game/cellar.c", "-o", path]),
    );
  }

  /**
   * A copy of a game's real tables, with `size` times as many monsters.
   * @param {keyof typeof realTables} game
   * @param {number} size
   */
  tables(game, size) {
    const folder = this.once(`${game} ${size}`, (path) => {
      cpSync(realTables[game], path, { recursive: true });
      for (const name of ["", ...readdirSync(path, { recursive: true, encoding: "utf8" })])
        chmodSync(join(path, name), 0o755);
      if (game === "d2")
        repeatRows(join(path, "monstats.txt"), size, /^\w+(?=\t\d)/, (id, copy) => `${id}_${copy}`);
      else
        repeatRows(join(path, "Monster", "Monster.txt"), size, /^\d+/, (id, copy) =>
          String(Number(id) + 1000 * copy),
        );
    });
    return game === "mu" ? join(folder, "Monster") : folder;
  }

  /**
   * The words of an `init` that makes a fight from those tables.
   * @param {keyof typeof realTables} game
   * @param {number} size
   */
  init(game, size) {
    const who = game === "d2" ? ["--pet", "Summon Goatman"] : ["--monster", 0];
    return ["init", "--from", this.tables(game, size), ...who, "--jobs", 1];
  }

  /**
   * @param {keyof typeof realTables} game
   * @param {number} size
   */
  fight(game, size) {
    return this.once(`${game} ${size}.toml`, (path) =>
      this.run([...this.init(game, size), "--out", path]),
    );
  }
}

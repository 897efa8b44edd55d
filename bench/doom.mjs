// The baseline: dsda-doom's monsters, at the brawl's density, in one open room round an idle player.
import { spawnSync } from "node:child_process";
import { writeFileSync } from "node:fs";
import { join } from "node:path";

const monsters = 10_000;
const tics = 700;

/** Little-endian 16-bit numbers, and names of 8 bytes. @param {(number | string)[][]} records */
function pack(records) {
  return Buffer.concat(
    records
      .flat()
      .map((cell) =>
        typeof cell === "string"
          ? Buffer.from(cell.padEnd(8, "\0"))
          : Buffer.from([cell & 255, (cell >> 8) & 255]),
      ),
  );
}

/** Imps and zombies in turn, each on a tile of its own, and clear of the player's first two rows. @param {number} side */
function things(side) {
  const place = (/** @type {number} */ tile) => 64 * tile + 32 - 32 * side;
  const taken = new Set();
  for (let seed = 1; taken.size < monsters; seed = (seed * 48271) % 2147483647)
    taken.add(2 * side + (seed % (side * (side - 2))));
  const [south, everySkill] = [270, 7];
  return [
    [0, place(0), south, 1, everySkill],
    ...[...taken].map((tile, i) => [
      place(tile % side),
      place(Math.floor(tile / side)),
      south,
      i % 2 ? 3004 : 3001,
      everySkill,
    ]),
  ];
}

function arena() {
  const side = Math.floor(Math.sqrt(10 * monsters));
  const edge = 32 * side;
  // The wall that the player faces has a short piece in its middle.
  const points = [
    [-edge, -edge],
    [-edge, edge],
    [edge, edge],
    [edge, -edge],
    [64, -edge],
    [-64, -edge],
  ];
  const walls = points.map(([x, y], from) => {
    const to = (from + 1) % points.length;
    return {
      from,
      to,
      angle: Math.round((Math.atan2(points[to][1] - y, points[to][0] - x) / Math.PI) * 32768),
    };
  });
  const lumps = Object.entries({
    MAP01: [],
    THINGS: things(side),
    LINEDEFS: walls.map(({ from, to }) => [from, to, 1, 0, 0, from, -1]),
    SIDEDEFS: walls.map(() => [0, 0, "-", "-", "STARTAN2", 0]),
    VERTEXES: points,
    SEGS: walls.map(({ from, to, angle }) => [from, to, angle, from, 0, 0]),
    SSECTORS: [[walls.length, 0]],
    NODES: [],
    SECTORS: [[0, 256, "FLOOR4_8", "FLOOR4_8", 200, 0, 0]],
    REJECT: [[0]],
    BLOCKMAP: [],
  }).map(([name, records]) => ({ name, bytes: pack(records) }));

  const long = (/** @type {number} */ value) => [value, value >> 16];
  let offset = 12;
  const directory = lumps.map(({ name, bytes }) => [
    ...long((offset += bytes.length) - bytes.length),
    ...long(bytes.length),
    name,
  ]);
  return Buffer.concat([
    Buffer.from("PWAD"),
    pack([long(lumps.length), long(offset)]),
    ...lumps.map(({ bytes }) => bytes),
    pack(directory),
  ]);
}

/**
 * @param {string} folder
 * @param {number} length In tics.
 */
function secondsToPlay(folder, length) {
  // Version 1.9, Ultra-Violence, map 1, one player; then no keys for each tic, and the end mark.
  writeFileSync(
    join(folder, "demo.lmp"),
    Buffer.from([109, 3, 1, 1, 0, 0, 0, 0, 0, 1, 0, 0, 0, ...new Uint8Array(4 * length), 128]),
  );
  const start = performance.now();
  const { stdout, stderr, error } = spawnSync(
    "/usr/games/dsda-doom",
    "-iwad /usr/share/games/doom/freedoom2.wad -file room.wad -deh tough.deh -timedemo demo.lmp -nodraw -nosound -nomusic".split(
      " ",
    ),
    {
      cwd: folder,
      encoding: "utf8",
      env: { HOME: folder, SDL_VIDEODRIVER: "dummy", SDL_AUDIODRIVER: "dummy" },
    },
  );
  if (!`${stdout}${stderr}`.includes(`Timed ${length} gametics`))
    throw new Error(`dsda-doom failed: ${error ?? stderr}`);
  return (performance.now() - start) / 1000;
}

/** Monster-tics a second, dead monsters included and the start-up left out. @param {string} folder For its files. */
export function doomSpeed(folder) {
  writeFileSync(join(folder, "room.wad"), arena());
  writeFileSync(
    join(folder, "tough.deh"),
    [
      "Patch File for DeHackEd v3.0",
      "Doom version = 19",
      "Patch format = 6",
      "",
      "Misc 0",
      "Initial Health = 100000000",
      "",
      "Thing 1",
      "Mass = 1000000000",
      "",
    ].join("\n"),
  );
  const startUp = Math.min(secondsToPlay(folder, 2), secondsToPlay(folder, 2));
  return (monsters * tics) / (secondsToPlay(folder, tics) - startUp);
}

import { readAddress, writeAddress } from "./address.js";
import { Board } from "./board.js";
import { Camera } from "./camera.js";
import { byId, make, onThemeChange, pageData, sideHues } from "./common.js";
import { differingUnits } from "./differences.js";
import { ImpliedEvents } from "./implied.js";
import { listenToKeys } from "./keys.js";
import { nextLandmark } from "./landmarks.js";
import { Panel } from "./panel.js";
import { setText } from "./tables.js";
import { Tape } from "./tape.js";
import { Timeline } from "./timeline.js";
import { leaveTrail } from "./trail.js";

/** @typedef {{tick: number, unit: string, field: string}} Difference */
const { runs, difference, changes } =
  /** @type {{runs: import("./tape.js").Run[], difference: Difference | null, changes: string[][]}} */ (
    pageData()
  );

const tapes = runs.map((run) => new Tape(run));
const span = {
  first: Math.max(...runs.map((run) => run.first)),
  last: Math.max(...runs.map((run) => run.last)),
};
const realUnits = runs.flatMap((run) => run.units).filter((unit) => !unit.standIn);
const allUnits = new Map(realUnits.map((unit) => [unit.name, unit]));
const boards = tapes.map((tape) => new Board(tape));
const camera = new Camera(byId("boards", HTMLElement), boards);
const allSides = [...new Set(realUnits.map((unit) => unit.side))].filter(Boolean);
/** @type {import("./board.js").Scene} */
const scene = {
  camera,
  looks: new Map(sideHues(allSides).map((hue, shape) => [allSides[shape], { hue, shape }])),
  selected: "",
  differing: new Set(),
  named: true,
};
const timeline = new Timeline(byId("timeline", HTMLCanvasElement), runs, span, difference?.tick);
const scrub = byId("scrub", HTMLInputElement);
const tickBox = byId("tick", HTMLInputElement);
const speed = byId("speed", HTMLSelectElement);
const unitList = byId("unit", HTMLSelectElement);
const following = byId("follow", HTMLInputElement);
const notice = byId("notice", HTMLElement);
/** @type {Set<string>} */
const eventKinds = new Set();
let now = span.first;
/** While it plays: the tick, with its fraction, and the time of the last frame. @type {{tick: number, time: number} | null} */
let clock = null;

/**
 * @param {Tape} tape
 * @param {number} lane
 */
function survey(tape, lane) {
  const { units, first } = tape.run;
  const unknown = [...units.keys()].filter((unit) => units[unit].fullLife === 0);
  /** @param {import("./tape.js").Happening} event */
  const mark = (event) =>
    timeline.add(lane, event, () => scene.looks.get(units[event.unit]?.side)?.hue ?? "grey");
  const implied = new ImpliedEvents(tape);
  const visit = () => {
    for (const event of tape.events(tape.tick)) {
      eventKinds.add(event.kind);
      mark(event);
    }
    for (const unit of unknown)
      units[unit].fullLife = Math.max(units[unit].fullLife, tape.plain("hp")[unit]);
    if ((tape.tick - first) % 25 === 0) camera.include(tape);
  };
  tape.survey(visit, tape.run.traced ? (field, unit) => implied.see(field, unit) : undefined);
  camera.include(tape);
  tape.implied = implied.finish();
  tape.implied.forEach(mark);
}

function drawBoards() {
  if (following.checked) camera.centre(scene.selected);
  for (const board of boards) board.draw(scene);
}

/** @param {() => void} move */
function look(move) {
  move();
  drawBoards();
}

/** For a move that following would undo. @param {() => void} move */
function lookAway(move) {
  following.checked = false;
  look(move);
}

/** @param {number} tick */
function show(tick) {
  now = Math.min(Math.max(tick, span.first), span.last);
  for (const tape of tapes) tape.seek(now);
  scene.differing =
    difference && now >= difference.tick ? differingUnits(tapes[0], tapes[1]) : new Set();
  if (difference?.tick === now && difference.unit) scene.differing.add(difference.unit);
  scrub.value = String(now);
  if (!clock || document.activeElement !== tickBox) tickBox.value = String(now);
  setText(byId("time", HTMLElement), `${((now * runs[0].tickMs) / 1000).toFixed(2)} s`);
  setText(
    byId("differing", HTMLElement),
    scene.differing.size > 0 ? `In dashed boxes: ${scene.differing.size} differing` : "",
  );
  drawBoards();
  timeline.draw(now);
  panel.draw(now);
  writeAddress(here());
}

function here() {
  return { tick: String(now), unit: scene.selected };
}

/** @param {boolean} wanted */
function setPlaying(wanted) {
  setText(byId("play", HTMLElement), wanted ? "Pause" : "Play");
  setText(notice, "");
  const own = (clock = wanted
    ? { tick: now === span.last ? span.first : now, time: performance.now() }
    : null);
  const frame = () => {
    if (!own || clock !== own) return;
    const elapsed = Math.min(performance.now() - own.time, 250);
    own.time = performance.now();
    own.tick += (elapsed * Number(speed.value)) / runs[0].tickMs;
    if (Math.floor(own.tick) !== now) show(Math.floor(own.tick));
    if (now === span.last) setPlaying(false);
    requestAnimationFrame(frame);
  };
  requestAnimationFrame(frame);
}

/**
 * Stops at a tick, and picks a unit.
 * @param {number | null} tick With null it goes on as it was.
 */
function go(tick, unit = scene.selected) {
  if (tick !== null) setPlaying(false);
  unitList.value = scene.selected = allUnits.has(unit) ? unit : "";
  show(Math.round(tick ?? now) || 0);
}

/**
 * As `go`, but the browser's Back undoes it.
 * @param {number | null} tick
 */
function jump(tick, unit = scene.selected) {
  const from = here();
  go(tick, unit);
  leaveTrail(from, here());
}

/**
 * Jumps to a tick, and says what happens in it.
 * @param {number | null} tick With null it stays, and only says the text.
 * @param {string} text
 */
function announce(tick, text, unit = scene.selected) {
  if (tick !== null) jump(tick, unit);
  setText(notice, tick === null ? text : `Tick ${tick}:${runs.length > 1 ? "\n" : " "}${text}`);
  notice.scrollTop = 0;
}

/**
 * @param {import("./landmarks.js").LandmarkKind} kind
 * @param {boolean} back
 */
function goToLandmark(kind, back) {
  const found = nextLandmark(tapes, kind, now, back ? -1 : 1, scene.selected);
  const whose = scene.selected && ` for ${scene.selected}`;
  const name = kind === "target" ? `change of target${whose}` : kind;
  if (found) announce(found.tick, found.text, found.unit || scene.selected);
  else announce(null, `No ${back ? "earlier" : "later"} ${name} is known.`);
}

function showDifference() {
  if (difference) jump(difference.tick, difference.unit);
}

function goToAddress() {
  const address = readAddress();
  if (address.has("tick") || address.has("unit"))
    go(Number(address.get("tick")), address.get("unit") ?? "");
  else go(difference?.tick ?? span.first, difference?.unit ?? "");
}

/** @param {Board} board */
function listenTo(board) {
  const { canvas } = board;
  let dragged = 0;
  let pressed = "";
  canvas.onpointerdown = (event) => {
    dragged = 0;
    // During play the unit has walked on when the button comes up.
    pressed = board.unitAt(event.offsetX, event.offsetY, camera);
    canvas.setPointerCapture(event.pointerId);
  };
  canvas.onpointermove = (event) => {
    if (!canvas.hasPointerCapture(event.pointerId)) {
      canvas.title = board.unitAt(event.offsetX, event.offsetY, camera);
      return;
    }
    dragged += Math.hypot(event.movementX, event.movementY);
    if (dragged >= 5) lookAway(() => camera.pan(-event.movementX, -event.movementY));
  };
  canvas.onclick = () => dragged < 5 && jump(null, pressed);
  canvas.onwheel = (event) => {
    event.preventDefault();
    const [dx, dy] = [
      event.offsetX - canvas.clientWidth / 2,
      event.offsetY - canvas.clientHeight / 2,
    ];
    look(() => camera.zoom(event.deltaY < 0 ? 1.2 : 1 / 1.2, dx, dy));
  };
}

function listenToControls() {
  /** @type {Record<string, (shifted: boolean) => unknown>} By the button's id. */
  const buttons = {
    back: (shifted) => go(now - (shifted ? 25 : 1)),
    forward: (shifted) => go(now + (shifted ? 25 : 1)),
    play: () => setPlaying(!clock),
    in: () => look(() => camera.closeIn(scene.selected)),
    out: () => look(() => camera.zoom(1 / 1.4)),
    fit: () => lookAway(() => camera.fit()),
    difference: showDifference,
    "next-death": (back) => goToLandmark("death", back),
    "next-target": (back) => goToLandmark("target", back),
    "next-phase": (back) => goToLandmark("phase", back),
    "next-anomaly": (back) => goToLandmark("anomaly", back),
  };
  for (const [id, action] of Object.entries(buttons))
    byId(id, HTMLButtonElement).onclick = (event) => action(event.shiftKey);
  /** @type {(dx: number, dy: number) => () => void} */
  const pan = (dx, dy) => () => lookAway(() => camera.pan(60 * dx, 60 * dy));
  listenToKeys({
    " ": buttons.play,
    ArrowLeft: buttons.back,
    ArrowRight: buttons.forward,
    ArrowUp: () => (speed.selectedIndex = Math.min(speed.selectedIndex + 1, speed.length - 1)),
    ArrowDown: () => (speed.selectedIndex = Math.max(speed.selectedIndex - 1, 0)),
    Home: () => jump(span.first),
    End: () => jump(span.last),
    "+": buttons.in,
    "=": buttons.in,
    "-": buttons.out,
    f: buttons.fit,
    i: pan(0, -1),
    j: pan(-1, 0),
    k: pan(0, 1),
    l: pan(1, 0),
    c: () => following.click(),
    n: () => look(() => (scene.named = !scene.named)),
    d: showDifference,
    x: buttons["next-death"],
    t: buttons["next-target"],
    p: buttons["next-phase"],
    a: buttons["next-anomaly"],
    Escape: () => jump(null, ""),
  });
  scrub.oninput = () => go(Number(scrub.value));
  tickBox.onchange = () => jump(tickBox.value === "" ? now : Number(tickBox.value));
  tickBox.onkeydown = (event) => {
    if (event.key === "Enter") tickBox.dispatchEvent(new Event("change"));
  };
  unitList.onchange = () => jump(null, unitList.value);
  following.onchange = drawBoards;
  byId("timeline", HTMLElement).onclick = (event) => jump(timeline.tickAt(event.offsetX));
  boards.forEach(listenTo);
}

function describePage() {
  byId("title", HTMLElement).textContent = document.title;
  byId("remark", HTMLElement).textContent = [
    runs.length > 1 && !difference ? "The two behave alike." : "",
    span.first > 0 || runs.some((run) => run.last < run.length - 1)
      ? `This page holds ticks ${span.first} to ${span.last}.`
      : "",
    runs.some((run) => !run.wholeMinds) ? "Minds were not recorded." : "",
  ].join(" ");
  if (difference) {
    Object.assign(byId("difference", HTMLButtonElement), {
      hidden: false,
      disabled: difference.tick < span.first || difference.tick > span.last,
      textContent: `First difference: tick ${difference.tick}, ${difference.unit} ${difference.field}`,
    });
  }
  unitList.append(make("option", { value: "" }, "No unit"));
  for (const { name, type, side } of allUnits.values()) {
    const traits = [...new Set([type, side])].filter((trait) => trait && trait !== name);
    const text = traits.length > 0 ? `${name} (${traits.join(", ")})` : name;
    unitList.append(make("option", { value: name }, text));
  }
  for (const input of [scrub, tickBox]) Object.assign(input, { min: span.first, max: span.last });
  panel.offerKinds([...eventKinds]);
  if (runs.length > 1) panel.listChanges(changes);
}

function redraw() {
  if (camera.isFitted) camera.fit();
  timeline.paint();
  show(now);
}

tapes.forEach(survey);
const panel = new Panel(tapes, scene, span, jump, announce);
byId("viewer", HTMLElement).classList.toggle("pair", runs.length > 1);
byId("boards", HTMLElement).prepend(...boards.map((board) => board.element));
describePage();
listenToControls();
goToAddress();
redraw();
new ResizeObserver(redraw).observe(byId("boards", HTMLElement));
addEventListener("popstate", goToAddress);
onThemeChange(() => {
  for (const board of boards) board.paintGround();
  panel.repaint();
  redraw();
});

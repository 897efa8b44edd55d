import { counted, deathSentence, targetSentence } from "./sentences.js";

/**
 * @typedef {import("./tape.js").Tape} Tape
 * @typedef {import("./tape.js").Happening} Happening
 * @typedef {"death" | "target" | "phase" | "anomaly"} LandmarkKind
 * @typedef {{tick: number, unit: string, text: string}} Landmark
 */

/**
 * Tells the deaths, or the changes of target, of one tick. Those that are alike share a sentence.
 * @param {Tape} tape
 * @param {Happening[]} events
 */
function tellTogether(tape, events) {
  const { units } = tape.run;
  /** @type {Map<string, Happening[]>} */
  const groups = new Map();
  for (const event of events.sort((a, b) => a.unit - b.unit)) {
    const key = `${event.target} ${event.detail}`;
    if (!groups.has(key)) groups.set(key, []);
    groups.get(key)?.push(event);
  }
  const sentences = [...groups.values()].map((group) => {
    const { kind, target, detail } = group[0];
    const names = [...new Set(group.map(({ unit }) => units[unit].name))];
    const other = units[target]?.name ?? "";
    return kind === "death" ? deathSentence(names, other, detail) : targetSentence(names, other);
  });
  const isWipe = events[0].kind === "death" && events.length > 1;
  return [...(isWipe ? [counted(events.length, "death")] : []), ...sentences].join(". ");
}

/**
 * The nearest tick beyond `now` with such an event.
 * @param {Tape} tape
 * @param {(event: Happening) => boolean} isWanted
 * @param {number} now
 * @param {1 | -1} way
 */
function nearestEvent(tape, isWanted, now, way) {
  const start = way > 0 ? tape.eventsBy(now) : tape.eventsBy(now - 1) - 1;
  for (let i = start; i >= 0 && i < tape.eventTicks.length; i += way) {
    if (isWanted(tape.event(i))) return [tape.eventTicks[i]];
  }
  return [];
}

/**
 * @param {Tape} tape
 * @param {LandmarkKind} kind
 * @param {number} now
 * @param {1 | -1} way
 * @param {string} picked
 * @returns {Landmark[]} Some, among which are the nearest.
 */
function landmarksOf(tape, kind, now, way, picked) {
  const { phases, anomalies, units } = tape.run;
  if (kind === "phase") return phases.map(({ tick, text }) => ({ tick, unit: "", text }));
  if (kind === "anomaly")
    return anomalies.map(({ tick, until, unit, kind: name }) => ({
      tick,
      unit,
      text: `${unit || "The fight"} has the anomaly ${name}, until tick ${until}`,
    }));
  /** @param {Happening} event */
  const isWanted = (event) =>
    event.kind === kind && (kind === "death" || !picked || units[event.unit].name === picked);
  const implied = tape.implied.filter((event) => isWanted(event) && (event.tick - now) * way > 0);
  const [tick] = [
    ...nearestEvent(tape, isWanted, now, way),
    ...(implied.length > 0 ? [implied[way > 0 ? 0 : implied.length - 1].tick] : []),
  ].sort((a, b) => (a - b) * way);
  if (tick === undefined) return [];
  const events = [
    ...tape.events(tick).filter(isWanted),
    ...implied.filter((event) => event.tick === tick),
  ];
  return [{ tick, unit: "", text: tellTogether(tape, events) }];
}

/**
 * The next tick after `now` with one in any of the replays, or the last before it. The text names
 * all of that tick, with a line for each replay. While a unit is picked, only its own changes of
 * target count.
 * @param {Tape[]} tapes
 * @param {LandmarkKind} kind
 * @param {number} now
 * @param {1 | -1} way
 * @param {string} picked
 * @returns {Landmark | undefined}
 */
export function nextLandmark(tapes, kind, now, way, picked) {
  const found = tapes.map((tape) =>
    landmarksOf(tape, kind, now, way, picked).filter(
      ({ tick }) => (tick - now) * way > 0 && tick >= tape.run.first && tick <= tape.run.last,
    ),
  );
  const [nearest] = found.flat().sort((a, b) => (a.tick - b.tick) * way);
  if (!nearest) return undefined;
  const lines = found.flatMap((landmarks, i) => {
    const texts = landmarks.filter(({ tick }) => tick === nearest.tick).map(({ text }) => text);
    return texts.length > 0 ? [tapes[i].named(`${texts.join(". ")}.`)] : [];
  });
  return { ...nearest, text: lines.join("\n") };
}

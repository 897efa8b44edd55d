/**
 * @typedef {import("./tape.js").Tape} Tape
 * @typedef {import("./tape.js").Happening} Happening
 * @typedef {{unit: string, target: string, detail: string, value: string, self: boolean,
 *   whom: string, tape: Tape, isItem: boolean}} Members Those of an event, as text. `whom` is the
 *   target, or "itself".
 * @typedef {Map<string, (members: Members) => string>} Phrasing By the kind of event.
 */

/** @param {Record<string, (members: Members) => string>} phrases @returns {Phrasing} */
const phrasing = (phrases) => new Map(Object.entries(phrases));

/** " with doom", or nothing if there is no name. @type {(words: string, name: string) => string} */
const clause = (words, name) => (name ? ` ${words} ${name}` : "");

/** "1 tile" or "3 tiles". @type {(count: string | number, noun: string) => string} */
export const counted = (count, noun) => `${count} ${noun}${String(count) === "1" ? "" : "s"}`;

/** "a, b and c". @param {string[]} names */
export function listed(names) {
  return [names.slice(0, -1).join(", "), names.at(-1)].filter(Boolean).join(" and ");
}

/**
 * @param {string[]} victims
 * @param {string} killer
 * @param {string} skill
 */
export function deathSentence(victims, killer, skill) {
  const [names, isOne] = [listed(victims), victims.length === 1];
  if (!killer) return `${names} ${isOne ? "dies" : "die"}${clause("of", skill)}`;
  const by = isOne && killer === names ? "itself" : killer;
  const means = skill === "reflected" ? "reflected damage" : skill;
  return `${names} ${isOne ? "is" : "are"} killed by ${by}${clause("with", means)}`;
}

/**
 * @param {string[]} units
 * @param {string} target
 */
export function targetSentence(units, target) {
  const isOne = units.length === 1;
  return target
    ? `${listed(units)} ${isOne ? "turns" : "turn"} to ${target}`
    : `${listed(units)} ${isOne ? "has" : "have"} no target now`;
}

/** The engine's events. docs/scenarios.md, encounters.md and control.md say what their members hold. */
const enginePhrases = phrasing({
  spawn: ({ unit, target, detail, isItem }) =>
    `${unit} ${detail ? "respawns" : isItem ? "appears" : "enters the fight"}` +
    (target && `, called in by ${target}`),
  death: ({ unit, target, detail }) => deathSentence([unit], target, detail),
  leave: ({ unit }) => `${unit} leaves the fight`,
  teleport: ({ unit, detail }) => `${unit} teleports${clause("with", detail)}`,
  push: ({ unit, whom, detail, value }) =>
    (value === "0"
      ? `${unit} pushes ${whom}`
      : `${unit} knocks ${whom} back ${counted(value, "tile")}`) + clause("with", detail),
  target: ({ unit, target }) => targetSentence([unit], target),
  decide: ({ unit, target }) => `${unit} makes a new decision${clause("about", target)}`,
  cast: ({ unit, whom, detail, tape }) =>
    `${unit} ${Object.hasOwn(tape.run.castTicks, detail) ? "begins to cast" : "uses"} ${detail}` +
    clause("on", whom),
  cast_done: ({ unit, whom, detail }) => `${unit} finishes casting ${detail}${clause("on", whom)}`,
  fizzle: ({ unit, whom, detail }) => `${unit}'s cast of ${detail}${clause("on", whom)} fizzles`,
  interrupt: ({ unit, target, detail, value, self }) =>
    (self ? `${unit}'s cast of ${detail} breaks off` : `${unit} interrupts ${target}'s ${detail}`) +
    (value === "0" ? "" : ` and locks it for ${value} ms`),
  hit: ({ unit, whom, detail, value }) =>
    `${unit} hits ${whom}${clause("with", detail)} for ${value} damage`,
  critical: ({ unit, whom, detail }) =>
    `${unit} lands a critical hit on ${whom}${clause("with", detail)}`,
  miss: ({ unit, whom, detail }) => `${unit} misses ${whom}${clause("with", detail)}`,
  dodge: ({ unit, target, detail }) => `${target} dodges ${unit}'s ${detail || "attack"}`,
  block: ({ unit, target, detail }) => `${target} blocks ${unit}'s ${detail || "attack"}`,
  immune: ({ unit, target, detail }) => `${target} is immune to ${unit}'s ${detail || "attack"}`,
  absorb: ({ unit, target, detail, value }) =>
    `${target}'s ${detail ? `state ${detail}` : "shield"} absorbs ${value} damage from ${unit}`,
  heal: ({ unit, whom, detail, value }) =>
    `${unit} heals ${whom}${clause("with", detail)} for ${value} life`,
  drain: ({ unit, target, detail, value, self }) =>
    detail === "reflected"
      ? `${unit} reflects ${value} damage back at ${target}`
      : `${target} takes ${value} damage from ` +
        (detail ? `${self ? "its own" : `${unit}'s`} ${detail}` : self ? "itself" : unit),
  state_on: ({ unit, target, detail, value, self, tape }) =>
    `${target} gets the state ${detail}${self ? "" : clause("from", unit)}` +
    (tape.run.stacking.includes(detail)
      ? `, and has ${counted(value, "stack")}`
      : value === "1"
        ? ""
        : `, at strength ${value}`),
  state_off: ({ unit, target, detail }) =>
    `${unit} loses the state ${detail}${clause("to damage from", target)}`,
  impact: ({ unit, target, detail }) =>
    `${unit}'s ${detail || "projectile"} ${target ? `reaches ${target}` : "lands with no direct hit"}`,
  ground_on: ({ unit, detail }) => `${unit} puts ${detail} on the ground`,
  ground_off: ({ unit, detail }) => `${unit}'s ${detail} fades from the ground`,
  consume: ({ unit, target, detail }) =>
    `${unit} uses up the corpse of ${target}${clause("with", detail)}`,
  set: ({ unit }) => `An order of the script sets values of ${unit}`,
  trigger: ({ unit, value }) => `Order ${value} of the script is triggered for ${unit}`,
  order_dropped: ({ unit, value }) => `Order ${value} of the script is dropped for ${unit}`,
  message: ({ unit, whom, detail, value }) =>
    `${unit} sends ${whom} the message ${detail}${value === "0" ? "" : `, with the number ${value}`}`,
});

/** By the model of the event's unit, since another model may give the same name another meaning. */
const modelPhrases = new Map(
  Object.entries({
    automata: phrasing({
      transition: ({ unit, detail, value, tape }) => {
        const field = tape.run.fields.find(({ name }) => name === "automata.state");
        const state = field?.parts[0].choices[Number(value)] ?? value;
        return `${unit} enters the AI state ${state} by the rule ${detail}`;
      },
      ai_change: ({ unit, target, value, self }) =>
        `${unit} switches to AI unit ${value}${self ? "" : clause("because of", target)}`,
    }),
    bot: phrasing({ pickup: ({ unit, target }) => `${unit} picks up ${target}` }),
    hate: phrasing({
      escape: ({ unit }) => `${unit} breaks off the fight and flees`,
      call: ({ unit, value }) =>
        `${unit} calls for help, and is heard by ${counted(value, "monster")}`,
      reset: ({ unit }) => `${unit} gives up the fight and resets`,
      hate_transfer: ({ unit, target, value }) =>
        `${value} hate on ${unit}'s list moves to ${target}`,
    }),
    pet: phrasing({
      follow: ({ unit, detail }) => `${unit} follows its boss by the attempt ${detail}`,
    }),
  }),
);

/** A game's own number, where the trace format gives it no meaning. @param {string} value */
const spareValue = (value) => (value === "0" ? "" : `, with the value ${value}`);

/** The only events to which docs/trace-format.md gives a meaning. Any member may be missing. */
const tracePhrases = phrasing({
  hit: ({ unit, whom, detail, value }) =>
    `${unit} hits${whom && ` ${whom}`}${clause("with", detail)}${value === "0" ? "" : ` for ${value} damage`}`,
  heal: ({ unit, whom, detail, value }) =>
    `${unit} heals${whom && ` ${whom}`}${clause("with", detail)}${value === "0" ? "" : ` for ${value} life`}`,
  death: ({ unit, target, detail, value }) =>
    deathSentence([unit], target, detail) + spareValue(value),
  spawn: (members) => `${members.unit} enters the fight${namedMembers(members)}`,
});

/** Says what an event holds, and nothing of what that means. @param {Members} members */
function namedMembers({ target, detail, value }) {
  const held = Object.entries({ target, detail, value: value === "0" ? "" : value })
    .filter(([, text]) => text)
    .map(([member, text]) => `the ${member} ${text}`);
  return held.length > 0 ? `, with ${listed(held)}` : "";
}

/**
 * @param {Tape} tape
 * @param {Happening} event
 */
export function eventSentence(tape, event) {
  const { units, traced } = tape.run;
  const [actor, target] = [units[event.unit], units[event.target]?.name ?? ""];
  const self = event.unit === event.target;
  const members = {
    unit: actor?.name ?? "nobody",
    target,
    detail: event.detail,
    value: event.digits || String(event.value),
    self,
    whom: self && target ? "itself" : target,
    tape,
    isItem: actor?.side === "",
  };
  const phrase = traced
    ? tracePhrases.get(event.kind)
    : (enginePhrases.get(event.kind) ?? modelPhrases.get(actor?.model)?.get(event.kind));
  const sentence =
    phrase?.(members) ?? `${members.unit} has the event "${event.kind}"${namedMembers(members)}`;
  return event.reason ? `${sentence} (reason: ${event.reason})` : sentence;
}

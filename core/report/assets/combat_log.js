import { countUpTo, make } from "./common.js";
import { eventSentence } from "./sentences.js";
import { keepChildren, setText } from "./tables.js";

/**
 * @typedef {import("./tape.js").Tape} Tape
 * @typedef {{kind: string, unit: string, text: string}} LogFilter Empty members let all through. The
 *   kind "fight" is everything but decisions.
 */

/**
 * The numbers of the events that pass. Words are sought in an event's sentence and in its kind, so
 * both "killed" and "deaths" find a death.
 * @param {Tape} tape
 * @param {LogFilter} filter
 */
export function filtered(tape, { kind, unit, text }) {
  const picked = tape.units.get(unit);
  const words = text.toLowerCase().split(/\s+/).filter(Boolean);
  return [...tape.eventTicks.keys()].filter((index) => {
    const event = tape.event(index);
    if (kind === "fight" ? event.kind === "decide" : kind && event.kind !== kind) return false;
    if (unit && event.unit !== picked && event.target !== picked) return false;
    const line =
      words.length > 0 ? `${eventSentence(tape, event)} ${event.kind}s`.toLowerCase() : "";
    return words.every((word) => line.includes(word));
  });
}

/** As in view.css. */
const logRowHeight = 30;

/**
 * All of one replay's events. Only the rows in sight are in the page.
 *
 * The log follows the present until the user scrolls it. It then says so, with a button to go on.
 */
export class CombatLog {
  /**
   * @param {Tape} tape
   * @param {(tick: number, unit: string) => void} go
   */
  constructor(tape, go) {
    this.tape = tape;
    /** A clicked row stays under the pointer. @type {typeof go} */
    this.go = (tick, unit) => {
      this.followed = tick;
      go(tick, unit);
    };
    /** @type {number[]} */
    this.events = [];
    /** The height of the frame, when it was last drawn. */
    this.pixels = 0;
    this.followed = -1;
    /** Where the log has scrolled itself to. Any other place is the user's doing. */
    this.ownScroll = 0;
    this.heading = make("h2");
    this.resume = make(
      "button",
      {
        className: "resume",
        hidden: true,
        onclick: () => {
          this.follow();
          this.frame.focus({ preventScroll: true });
        },
      },
      "Not following. Resume",
    );
    this.rows = make("div", { className: "moments" });
    this.spacer = make("div", {}, this.rows);
    this.frame = make(
      "div",
      { className: "log", tabIndex: 0, onscroll: () => this.draw() },
      this.spacer,
    );
    this.element = make(
      "div",
      { className: "logbook" },
      make("div", { className: "heading" }, this.heading, this.resume),
      this.frame,
    );
    new ResizeObserver(() => this.draw()).observe(this.frame);
  }

  /** @param {LogFilter} filter */
  filter(filter) {
    const { tape } = this;
    this.events = filtered(tape, filter);
    const counts = `${this.events.length.toLocaleString("en")} of ${tape.eventTicks.length.toLocaleString("en")} events`;
    setText(this.heading, [tape.run.name, counts].filter(Boolean).join(", "));
    // Browsers limit the height of an element.
    this.spacer.style.height = `${Math.min(this.events.length * logRowHeight, 4e6)}px`;
    this.follow();
  }

  follow() {
    this.resume.hidden = true;
    this.followed = -1;
    this.ownScroll = this.frame.scrollTop;
    this.draw();
  }

  draw() {
    const { tape, frame } = this;
    // A change of size may move the scroll bar too.
    if (frame.clientHeight !== this.pixels) [this.ownScroll, this.followed] = [frame.scrollTop, -1];
    this.pixels = frame.clientHeight;
    if (this.pixels === 0) return;
    const height = Math.max(Math.floor(this.pixels / logRowHeight), 1);
    if (Math.abs(frame.scrollTop - this.ownScroll) > 1) this.resume.hidden = false;
    /** How far the frame scrolls for each row. */
    const stride = (frame.scrollHeight - this.pixels) / (this.events.length - height) || 1;
    if (this.resume.hidden && this.followed !== tape.tick) {
      const past = countUpTo(this.events, tape.eventsBy(tape.tick) - 1);
      frame.scrollTop = Math.max(past - height + Math.floor(height / 4), 0) * stride;
      this.ownScroll = frame.scrollTop;
    }
    this.followed = tape.tick;
    const top = Math.max(Math.round(frame.scrollTop / stride), 0);
    fillMoments(this.rows, tape, this.events.slice(top, top + height), this.go);
  }
}

/**
 * A button for each event, which goes there. Those that are still to come are faint.
 * @param {HTMLElement} list
 * @param {Tape} tape
 * @param {number[]} events
 * @param {(tick: number, unit: string) => void} go
 */
export function fillMoments(list, tape, events, go) {
  const buttons = keepChildren(list, events.length, () =>
    make("button", {}, make("span"), make("span")),
  );
  for (const [i, button] of buttons.entries()) {
    const event = tape.event(events[i]);
    setText(button.children[0], String(event.tick));
    setText(button.children[1], (button.title = eventSentence(tape, event)));
    button.className = event.tick > tape.tick ? "faint" : event.tick === tape.tick ? "present" : "";
    button.onclick = () => go(event.tick, tape.run.units[event.unit]?.name ?? "");
  }
}

import { countUpTo, make } from "./common.js";
import { keepChildren, setText } from "./tables.js";

const rows = 5;

/** A player's inputs round the present: the last few, and the next. */
export class Inputs {
  /**
   * @param {import("./tape.js").Run} run
   * @param {(tick: number) => void} go
   */
  constructor(run, go) {
    this.inputs = run.inputs;
    this.ticks = run.inputs.map((input) => input.tick);
    this.go = go;
    this.list = make("div", { className: "moments" });
    const heading = ["Inputs", run.name].filter(Boolean).join(", in ");
    this.element = make("div", {}, make("h2", {}, heading), this.list);
  }

  /** @param {number} now */
  draw(now) {
    const end = Math.min(Math.max(countUpTo(this.ticks, now) + 1, rows), this.inputs.length);
    const near = this.inputs.slice(Math.max(end - rows, 0), end);
    const buttons = keepChildren(this.list, near.length, () =>
      make("button", {}, make("span"), make("span")),
    );
    for (const [i, { tick, text }] of near.entries()) {
      setText(buttons[i].children[0], String(tick));
      setText(buttons[i].children[1], (buttons[i].title = text));
      buttons[i].className = tick > now ? "faint" : tick === now ? "present" : "";
      buttons[i].onclick = () => this.go(tick);
    }
  }
}

/**
 * One list for each run that has inputs. Two runs with the same inputs share one.
 * @param {import("./tape.js").Run[]} runs
 * @param {(tick: number) => void} go
 */
export function inputsOf(runs, go) {
  const [a, b] = runs.filter((run) => run.inputs.length > 0);
  if (!a) return [];
  const differ = b && JSON.stringify(a.inputs) !== JSON.stringify(b.inputs);
  return (differ ? [a, b] : [{ ...a, name: "" }]).map((run) => new Inputs(run, go));
}

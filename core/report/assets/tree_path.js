import { make } from "./common.js";
import { keepChildren, setText } from "./tables.js";

/** The nodes of a behaviour tree that one thought visited, with the path that it took marked. */
export class TreePath {
  constructor() {
    this.element = make("ul", { ariaLabel: "Its behaviour tree" });
  }

  /**
   * The path is the nodes that did not fail, as long as none above them did. Gives the names from the
   * root down to the last of those.
   * @param {{name: string, verdict: string}[]} nodes Each is named by the names from the root down.
   */
  draw(nodes) {
    this.element.hidden = nodes.length === 0;
    const items = keepChildren(this.element, nodes.length, () =>
      make("li", {}, make("b"), " ", make("span")),
    );
    /** @type {boolean[]} For the latest node at each depth. */
    const isOnPath = [];
    /** @type {string[]} */
    let path = [];
    for (const [i, { name, verdict }] of nodes.entries()) {
      const names = name.split("/");
      const depth = names.length - 1;
      isOnPath[depth] = (isOnPath[depth - 1] ?? true) && !/^(failed|interrupted)/.test(verdict);
      if (isOnPath[depth]) path = names;
      items[i].className = isOnPath[depth] ? "chosen" : "faint";
      items[i].style.paddingLeft = `${depth}em`;
      setText(items[i].children[0], names[depth]);
      setText(items[i].children[1], verdict);
    }
    return path;
  }
}

import { make } from "./common.js";

// What changes during play is changed in place, so that focus and clicks keep their elements.

/**
 * @param {Element} element
 * @param {string} text
 */
export function setText(element, text) {
  if (element.textContent !== text) element.textContent = text;
}

/**
 * Adds or removes children until there are so many, and gives them.
 * @template {HTMLElement} Child
 * @param {Element} parent
 * @param {number} count
 * @param {(index: number) => Child} create
 */
export function keepChildren(parent, count, create) {
  while (parent.children.length > count) parent.lastElementChild?.remove();
  while (parent.children.length < count) parent.append(create(parent.children.length));
  return /** @type {Child[]} */ ([...parent.children]);
}

/**
 * The first cell of each row is its heading.
 * @param {HTMLTableSectionElement} body
 * @param {string[][]} rows
 */
export function fillRows(body, rows) {
  const elements = keepChildren(body, rows.length, () => make("tr"));
  for (const [i, texts] of rows.entries()) {
    keepChildren(elements[i], texts.length, (column) =>
      column === 0 ? make("th", { scope: "row" }) : make("td"),
    ).forEach((cell, column) => setText(cell, texts[column]));
  }
  return elements;
}

/** @param {string[]} titles */
export function headOf(titles) {
  return make(
    "thead",
    {},
    make(
      "tr",
      {},
      ...titles.map((title) => (title ? make("th", { scope: "col" }, title) : make("td"))),
    ),
  );
}

/**
 * A table that scrolls by itself if it must.
 * @param {string[]} titles
 * @param {(string | Node)[][]} rows
 */
export function tableOf(titles, rows) {
  const body = make("tbody");
  for (const row of rows) {
    const cells = row.map((content) => make("td", {}, content));
    cells.forEach((cell, i) => (cell.dataset.title = titles[i]));
    body.append(make("tr", {}, ...cells));
  }
  return make(
    "div",
    { className: "scroll", tabIndex: 0, hidden: rows.length === 0 },
    make("table", {}, headOf(titles), body),
  );
}

/**
 * An element. Strings become text, so no name from a user's file is ever read as HTML.
 * @template {keyof HTMLElementTagNameMap} Tag
 * @param {Tag} tag
 * @param {Partial<HTMLElementTagNameMap[Tag]>} properties
 * @param {(Node | string)[]} children
 */
export function make(tag, properties = {}, ...children) {
  const element = Object.assign(document.createElement(tag), properties);
  element.append(...children);
  return element;
}

/**
 * @template {HTMLElement} Kind
 * @param {string} id
 * @param {new () => Kind} kind
 */
export function byId(id, kind) {
  const element = document.getElementById(id);
  if (!(element instanceof kind)) throw new Error(`the page lacks #${id}`);
  return element;
}

/** @returns {unknown} */
export function pageData() {
  return JSON.parse(byId("data", HTMLScriptElement).text);
}

const darkness = matchMedia("(prefers-color-scheme: dark)");
/** @type {Map<string, string>} */
const colours = new Map();
darkness.addEventListener("change", () => colours.clear());

/** @param {() => void} redraw */
export function onThemeChange(redraw) {
  darkness.addEventListener("change", redraw);
}

/** @param {string} name One of the style sheet's. */
export function colour(name) {
  const value =
    colours.get(name) ?? getComputedStyle(document.body).getPropertyValue(`--${name}`).trim();
  colours.set(name, value);
  return value;
}

/** The style sheet's colours for series, in the order of their use. */
const hues = ["blue", "orange", "green", "pink", "yellow", "sky", "grey"];

/** In six hexadecimal digits, to which two for opacity may be added. @param {number} index */
export function seriesColour(index) {
  return colour(hues[index % hues.length]);
}

/**
 * A hue for each side. One that is named for a colour gets it, and no other gets one like it.
 * @param {string[]} sides
 */
export function sideHues(sides) {
  /** @type {Map<string, string>} */
  const words = new Map([
    ...[...hues, "red", "purple", "brown"].map(
      (hue) => /** @type {[string, string]} */ ([hue, hue]),
    ),
    ...Object.entries({ gray: "grey", black: "grey", white: "grey", gold: "yellow", cyan: "sky" }),
  ]);
  const named = sides.map((side) =>
    side
      .toLowerCase()
      .split(/[^a-z]+/)
      .map((word) => words.get(word) ?? words.get(word.replace(/s$/, "")))
      .find(Boolean),
  );
  const free = hues.filter(
    (hue) => !named.includes(hue) && !(hue === "orange" && named.includes("red")),
  );
  let next = 0;
  return named.map((hue) => hue ?? free[next++ % free.length] ?? "ink");
}

/** Series differ in their dashes too, so that colour is never the only sign. @param {number} index */
export function seriesDash(index) {
  return [[], [6, 3], [2, 2], [9, 3, 2, 3]][index % 4];
}

/**
 * @param {number} value
 * @param {string} [digits] The same in decimal, where it is too long for a double.
 */
export function figure(value, digits) {
  if (digits) return BigInt(digits).toLocaleString("en");
  if (Math.abs(value) > Number.MAX_SAFE_INTEGER) return value.toExponential(3);
  return value.toLocaleString(
    "en",
    Math.abs(value) >= 1000 ? { maximumFractionDigits: 0 } : { maximumSignificantDigits: 4 },
  );
}

/**
 * Gives a canvas a pixel for each of the screen's, and clears it.
 * @param {HTMLCanvasElement} canvas
 */
export function freshContext(canvas, width = canvas.clientWidth, height = canvas.clientHeight) {
  const context = canvas.getContext("2d");
  if (!context) throw new Error("this browser can't draw");
  const wanted = [width, height].map((side) => Math.round(side * devicePixelRatio));
  if (canvas.width !== wanted[0] || canvas.height !== wanted[1])
    [canvas.width, canvas.height] = wanted;
  context.setTransform(devicePixelRatio, 0, 0, devicePixelRatio, 0, 0);
  context.clearRect(0, 0, width, height);
  context.font = "12px system-ui, sans-serif";
  return context;
}

/**
 * An entry of a legend.
 * @param {string} label
 * @param {(context: CanvasRenderingContext2D) => void} draw In 20 by 14 pixels.
 */
export function legendEntry(label, draw) {
  const canvas = make("canvas");
  Object.assign(canvas.style, { width: "20px", height: "14px" });
  draw(freshContext(canvas, 20, 14));
  return make("span", {}, canvas, label);
}

/**
 * How many of some rising numbers are no more than `most`.
 * @param {number[]} rising
 * @param {number} most
 */
export function countUpTo(rising, most) {
  let [low, high] = [0, rising.length];
  while (low < high) {
    const middle = (low + high) >> 1;
    if (rising[middle] <= most) low = middle + 1;
    else high = middle;
  }
  return low;
}

/**
 * Keeps the choice if it is still there.
 * @param {HTMLSelectElement} list
 * @param {string[]} names
 */
export function offer(list, names) {
  const old = list.value;
  list.replaceChildren(
    ...[...new Set(names)].map((name) =>
      make("option", { value: name, selected: name === old }, name || "(unchanged)"),
    ),
  );
}

/** A sum, with all its whole digits. @param {number} value */
export function amountText(value) {
  return Number.isSafeInteger(Math.round(value)) ? amounts.format(value) : figure(value);
}
const amounts = new Intl.NumberFormat("en", { maximumFractionDigits: 2 });

/** @param {(number | null)[]} bounds Null is no bound. */
export function boundsText(bounds) {
  return bounds.map((end) => (typeof end === "number" ? figure(end) : "?")).join(" to ");
}

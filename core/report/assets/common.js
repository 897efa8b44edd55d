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

/** @param {number} index */
export function seriesColour(index) {
  return colour(`series-${index % 7}`);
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

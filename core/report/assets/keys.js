/** How long a list waits for the next letter of a name, in milliseconds. */
const typingPause = 1000;

/**
 * Whether a key is for the control that has the focus. A button gets Space only if Tab led to it,
 * so that Space still plays after a click. A list gets it only in the middle of a name.
 * @param {KeyboardEvent} event
 * @param {boolean} hasTabbed
 * @param {boolean} isTyping
 */
function isForControl({ target, key }, hasTabbed, isTyping) {
  if (!(target instanceof HTMLElement) || key === "Escape") return false;
  if (target.matches("select"))
    return key === " " ? isTyping : key !== "ArrowLeft" && key !== "ArrowRight";
  if (takesTyping(target)) return true;
  if (target.matches("[tabindex]")) return key === "ArrowUp" || key === "ArrowDown";
  return key === " " && hasTabbed && target.matches("button, summary, input[type=checkbox]");
}

/** @param {HTMLElement} element */
function takesTyping(element) {
  return element.matches("select, input:not([type=range], [type=checkbox])");
}

/**
 * No shortcut fires while the user types in a box or a list. Escape leaves either. A list is also
 * left after a choice with the pointer, so that the shortcuts work again.
 * @param {Record<string, ((shifted: boolean) => unknown) | undefined>} actions Letters are in lower case.
 */
export function listenToKeys(actions) {
  let hasTabbed = false;
  let isPointing = false;
  let typedAt = -Infinity;
  addEventListener("pointerdown", () => ([hasTabbed, isPointing] = [false, true]));
  addEventListener("change", ({ target }) => {
    if (isPointing && target instanceof HTMLSelectElement) target.blur();
  });
  addEventListener("keydown", (event) => {
    const { key, target, timeStamp } = event;
    hasTabbed ||= key === "Tab";
    isPointing = false;
    if (event.ctrlKey || event.metaKey || event.altKey) return;
    if (isForControl(event, hasTabbed, timeStamp - typedAt < typingPause)) {
      if (key.length === 1) typedAt = timeStamp;
      return;
    }
    const action = actions[key.length === 1 ? key.toLowerCase() : key];
    if (!action) return;
    event.preventDefault();
    if (key === "Escape" && target instanceof HTMLElement && takesTyping(target)) target.blur();
    else action(event.shiftKey);
  });
}

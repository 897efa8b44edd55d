/** What stands after the "#" of the page's address. */
export function readAddress() {
  return new URLSearchParams(location.hash.slice(1));
}

/** Empty values are left out. @param {Record<string, string>} values */
export function addressOf(values) {
  return `#${new URLSearchParams(Object.entries(values).filter(([, value]) => value !== ""))}`;
}

/** So that Back returns to the present address. @param {Record<string, string>} values */
export function pushAddress(values) {
  if (addressOf(values) !== location.hash) history.pushState(null, "", addressOf(values));
}

/** @type {Record<string, string> | null} */
let unwritten = null;
let isResting = false;

/**
 * Browsers refuse very frequent changes, so one may wait a moment.
 * @param {Record<string, string>} values
 */
export function writeAddress(values) {
  unwritten = isResting ? values : null;
  if (isResting) return;
  history.replaceState(null, "", addressOf(values));
  isResting = true;
  setTimeout(() => {
    isResting = false;
    if (unwritten) writeAddress(unwritten);
  }, 150);
}

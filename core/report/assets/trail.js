import { addressOf, writeAddress } from "./address.js";

/** @typedef {{tick: string, unit: string}} Place */

/** @type {number[]} When the latest entries were added to the browser's history. */
let entryTimes = [];

/**
 * Lets the browser's Back undo a jump. Browsers refuse very frequent entries, so a key that is held
 * down leaves only its first few.
 * @param {Place} from
 * @param {Place} to
 */
export function leaveTrail(from, to) {
  const [most, within] = [15, 10_000];
  entryTimes = entryTimes.filter((time) => performance.now() - time < within);
  if (addressOf(from) === addressOf(to) || entryTimes.length >= most) return;
  entryTimes.push(performance.now());
  history.replaceState(null, "", addressOf(from));
  history.pushState(null, "", addressOf(to));
  writeAddress(to);
}

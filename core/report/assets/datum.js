/**
 * The value of a field that may hold anything, as those of a trace and of Lua's memory may.
 * @typedef {{text: string, number?: number, items?: [key: string, value: Datum][]}} Datum A list's
 *   keys are its places, from 1.
 */

/** @param {import("./tape.js").Field} field */
export function holdsDatum(field) {
  return field.parts[0].name === "datum";
}

/**
 * core/state/datum.hpp has the entries that this reads.
 * @param {import("./tape.js").Tape} tape
 * @param {number} field
 * @param {number} unit
 */
export function readDatum(tape, field, unit) {
  const { name, parts } = tape.run.fields[field];
  const entries = tape.entries(name, unit);
  let next = 0;
  /** @param {number} length */
  const takeText = (length) => {
    const bytes = [];
    while (bytes.length < length && next < entries.length) {
      const packed = entries[next++].number;
      for (let i = 0; i < 6; ++i) bytes.push(Math.floor(packed / 256 ** i) % 256);
    }
    return utf8.decode(new Uint8Array(bytes.slice(0, length)));
  };
  /** @type {(depth: number) => Datum} */
  const take = (depth) => {
    if (next >= entries.length || depth > 16) return { text: "none" };
    const digits = tape.digits.get(`${field} ${unit} ${next * parts.length + 1}`);
    const entry = entries[next++];
    const kind = parts[0].choices[entry.datum];
    if (kind === "flag") return { text: String(entry.number !== 0) };
    if (kind === "integer") return { text: String(digits ?? entry.number), number: entry.number };
    if (kind === "decimal") return { text: String(entry.decimal), number: entry.decimal };
    if (kind === "text") return { text: takeText(entry.number) };
    if (kind !== "list" && kind !== "map")
      return { text: String(tape.meaning(parts[3], entry.unit) ?? "none") };
    /** @type {[string, Datum][]} */
    const items = [];
    for (let i = 0; i < entry.number && next < entries.length && depth < 16; ++i)
      items.push([kind === "list" ? String(i + 1) : take(depth + 1).text, take(depth + 1)]);
    const text =
      kind === "list"
        ? `[${items.map(([, item]) => item.text).join(", ")}]`
        : `{${items.map(([key, item]) => `${key} ${item.text}`).join(", ")}}`;
    return { text, items };
  };
  return take(0);
}

const utf8 = new TextDecoder();

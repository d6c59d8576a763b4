// Turns whatever a call gives into JSON of a bounded size.

/** Room for a rulebook of the greatest size. */
const LONGEST_VALUE = 2 << 20;
const LONGEST_SHOWN = 200;

/** @type {(key: string, item: any) => unknown} */
function convert(_, item) {
  if (item instanceof RegExp) return item.source;
  if (item instanceof Map) return Object.fromEntries(item);
  return ArrayBuffer.isView(item) ? Array.from(/** @type {any} */ (item)) : item;
}

/**
 * Null for what JSON cannot hold.
 * @param {unknown} value
 * @returns {any}
 */
function plain(value) {
  if (value === undefined || Number.isInteger(value)) return value ?? null;
  try {
    const text = JSON.stringify(value, convert);
    return text.length > LONGEST_VALUE ? null : JSON.parse(text);
  } catch {
    return null;
  }
}

/**
 * As its author would recognise it.
 * @param {unknown} value
 */
function shown(value) {
  if (typeof value === "function") return "a function";
  const isText = typeof value === "object" || typeof value === "string";
  return (isText ? JSON.stringify(plain(value)) : String(value)).slice(0, LONGEST_SHOWN);
}

module.exports = { plain, shown };

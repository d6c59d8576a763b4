// What survives a reload. A tab prefers its own memory, so two tabs can be two people.

/** @type {Map<string, unknown>} All there is when the browser forbids storage. */
const memory = new Map();

// Pages behind different path prefixes share one origin.
const prefix = `tictactell ${location.pathname} `;

/**
 * @param {string} key
 * @param {unknown} value
 */
export function remember(key, value) {
  memory.set(key, value);
  try {
    sessionStorage.setItem(prefix + key, JSON.stringify(value));
    localStorage.setItem(prefix + key, JSON.stringify(value));
  } catch {
    // Storage is full or forbidden, and the page works without it.
  }
}

/**
 * What this tab remembers under `key`, then what the last tab to write there did.
 * @param {string} key
 * @returns {any[]}
 */
export function recall(key) {
  const found = memory.has(key) ? [memory.get(key)] : [];
  try {
    for (const storage of [sessionStorage, localStorage]) {
      found.push(JSON.parse(storage.getItem(prefix + key) ?? "null"));
    }
  } catch {
    // As above.
  }
  return found.filter(Boolean);
}

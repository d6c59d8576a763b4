// What survives a reload, and is shared by this browser's tabs.

/** @type {Map<string, unknown>} What the browser would not store. */
const unstored = new Map();
/** The browser tells only the other tabs of a change. */
const ownChanges = new EventTarget();

/**
 * @param {string} key
 * @param {unknown} value
 * @param {"localStorage" | "sessionStorage"} area For the whole browser, or for this tab.
 */
export function remember(key, value, area = "localStorage") {
  try {
    window[area].setItem(storedKey(key), JSON.stringify(value));
    unstored.delete(area + key);
  } catch {
    // Storage is full or forbidden, and the page works without it.
    unstored.set(area + key, value);
  }
  ownChanges.dispatchEvent(new Event(key));
}

/**
 * Hears when any tab has remembered something under `key`.
 * @param {string} key
 * @param {() => void} listener
 * @param {AbortSignal} [signal]
 */
export function onRemembered(key, listener, signal) {
  ownChanges.addEventListener(key, listener, { signal });
  addEventListener("storage", (event) => event.key === storedKey(key) && listener(), { signal });
}

/**
 * @param {string} key
 * @param {"localStorage" | "sessionStorage"} area
 * @returns {any} Null if there is nothing.
 */
export function recall(key, area = "localStorage") {
  try {
    return unstored.get(area + key) ?? JSON.parse(window[area].getItem(storedKey(key)) ?? "null");
  } catch {
    return null;
  }
}

/**
 * Pages behind different path prefixes share one origin.
 * @param {string} key
 */
function storedKey(key) {
  return `tictactell ${location.pathname} ${key}`;
}

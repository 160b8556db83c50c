// What this browser keeps between visits. Storage may be barred or full; the page works without it.

/** @typedef {"localStorage" | "sessionStorage"} Shelf */

/**
 * @template T
 * @param {string} key
 * @param {T} otherwise
 * @param {Shelf} [shelf]
 * @returns {T}
 */
export function recall(key, otherwise, shelf = "localStorage") {
  try {
    return JSON.parse(window[shelf].getItem(`fraylog.${key}`) ?? "null") ?? otherwise;
  } catch {
    return otherwise;
  }
}

/**
 * @param {string} key
 * @param {unknown} value Undefined forgets it.
 * @param {Shelf} [shelf]
 */
export function remember(key, value, shelf = "localStorage") {
  try {
    if (value === undefined) window[shelf].removeItem(`fraylog.${key}`);
    else window[shelf].setItem(`fraylog.${key}`, JSON.stringify(value));
  } catch {
    // See above.
  }
}

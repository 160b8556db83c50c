// JSON Merge Patch, RFC 7386.

/**
 * @param {unknown} value
 * @returns {value is Values}
 */
function isObject(value) {
  return typeof value === "object" && value !== null && !Array.isArray(value);
}

/**
 * @template T
 * @param {T} target Left as it is.
 * @param {unknown} patch
 * @returns {T}
 */
export function merged(target, patch) {
  if (!isObject(patch)) return /** @type {T} */ (patch);
  // A Map, since some keys are users' text, and `__proto__` must stay a key like any other.
  const result = new Map(Object.entries(isObject(target) ? target : {}));
  for (const [key, value] of Object.entries(patch)) {
    if (value === null) result.delete(key);
    else result.set(key, merged(result.get(key), value));
  }
  return /** @type {T} */ (Object.fromEntries(result));
}

/**
 * The patch that turns one into the other. Sending only that keeps what others changed meanwhile.
 * @param {Values} before
 * @param {Values} after
 * @returns {Values}
 */
export function difference(before, after) {
  const changed = Object.keys({ ...before, ...after }).filter(
    (key) => JSON.stringify(before[key]) !== JSON.stringify(after[key]),
  );
  return Object.fromEntries(
    changed.map((key) => {
      const nested = isObject(before[key]) && isObject(after[key]);
      return [key, nested ? difference(before[key], after[key]) : (after[key] ?? null)];
    }),
  );
}

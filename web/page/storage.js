// Web Storage under the page's key prefix. A browser may deny access: then nothing is stored.

/** @typedef {"localStorage" | "sessionStorage"} StorageName */

/**
 * @param {StorageName} storage
 * @param {string} key
 * @returns {string | null}
 */
export function readStored(storage, key) {
  try {
    return window[storage].getItem(`ringout ${key}`);
  } catch {
    return null;
  }
}

/**
 * @param {StorageName} storage
 * @param {string} key
 * @param {string | null} value `null` removes the entry.
 */
export function writeStored(storage, key, value) {
  try {
    if (value === null) window[storage].removeItem(`ringout ${key}`);
    else window[storage].setItem(`ringout ${key}`, value);
  } catch {}
}

/** Reloads the page, unless it has already done so since it last joined. Returns whether it will. */
export function reloadOnce() {
  if (readStored("sessionStorage", "reloaded")) return false;
  writeStored("sessionStorage", "reloaded", "yes");
  // Without storage nothing would end a loop of reloads.
  if (!readStored("sessionStorage", "reloaded")) return false;
  location.reload();
  return true;
}

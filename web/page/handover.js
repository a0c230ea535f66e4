// Moves a guest to another admin's page. Storage is per origin, so the seat travels in the fragment,
// which a browser does not send. The new page removes it from the URL before it does anything else.

import { readStored, writeStored } from "./storage.js";

/**
 * @typedef {object} Handover
 * @property {string} seat The JSON that web/src/seat_store.rs reads.
 * @property {string} name
 * @property {boolean} isReady
 */

/**
 * Replaces this page, which may no longer be served, in the tab's history.
 * @param {string} url
 * @param {URLSearchParams} link The fragment's lasting parameters: the code and the purpose.
 * @param {Handover} handover
 */
export function sendHandover(url, link, handover) {
  const fragment = new URLSearchParams(link);
  const settings = readStored("localStorage", "settings");
  fragment.set("handover", JSON.stringify({ ...handover, settings }));
  location.replace(`${url}#${fragment}`);
}

/**
 * Stores the handover in `link`, if there is one, and removes it from `link` and from the URL.
 * @param {URLSearchParams} link
 * @returns {Handover | undefined}
 */
export function receiveHandover(link) {
  const json = link.get("handover");
  if (json === null) return undefined;
  link.delete("handover");
  history.replaceState(null, "", `#${link}`);
  try {
    const { seat, name, isReady, settings } = JSON.parse(json);
    if (typeof seat !== "string" || typeof name !== "string") return undefined;
    writeStored("sessionStorage", "tab seat", seat);
    writeStored("localStorage", "handover seat", seat);
    if (typeof settings === "string" && readStored("localStorage", "settings") === null) {
      writeStored("localStorage", "settings", settings);
    }
    return { seat, name, isReady: isReady === true };
  } catch {
    return undefined;
  }
}

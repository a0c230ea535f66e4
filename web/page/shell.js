// Loads the wasm module, and starts the game's shell on the canvas.

import { findElement } from "./dom.js";
import { downloadGame, OutdatedPageError } from "./download.js";
import { reloadOnce } from "./storage.js";

/**
 * What web/src/shell.rs offers.
 * @typedef {"form" | "rename" | "link" | "resume" | "reclaim"} JoinTrigger
 * @typedef {object} Shell
 * @property {(name: string, code: string, trigger: JoinTrigger, isReady: boolean) => void} join
 * @property {(line: string) => void} say
 * @property {() => boolean} isSoundBlocked
 * @typedef {(kind: string, text: string) => void} Listener
 * @typedef {object} Bindings
 * @property {(source: { module_or_path: WebAssembly.Module }) => Promise<unknown>} default
 * @property {{ start(canvas: Element, chat: Element, purpose: string, seat: string, listener: Listener): Promise<Shell> }} Shell
 */

const STALLED = "The download has stalled. Check that you are on the host's Wi-Fi. Trying again…";

const stage = findElement("#stage", HTMLElement);
const canvas = findElement("#canvas", HTMLCanvasElement);
const chat = findElement("#chat", HTMLFormElement);
const message = findElement("#message", HTMLElement);
const progress = findElement("#progress", HTMLProgressElement);

/**
 * Rejects with an error whose message is for the guest.
 * @param {string} purpose
 * @param {string} seat The seat from a handover, or an empty string.
 * @param {Listener} listener
 * @returns {Promise<Shell>}
 */
export async function startShell(purpose, seat, listener) {
  try {
    const bindings = await loadBindings();
    // The game is in mid-frame when it calls, and must not be called back.
    /** @type {Listener} */
    const deferredListener = (kind, text) => queueMicrotask(() => listener(kind, text));
    const shell = await bindings.Shell.start(canvas, chat, purpose, seat, deferredListener).catch(() => {
      throw new Error(
        "This browser cannot draw Ringout: WebGL is missing or turned off. Try another browser.",
      );
    });
    // eframe focuses a text field of its own as it starts, which fails while the stage is invisible.
    stage.classList.add("started");
    return shell;
  } finally {
    progress.hidden = true;
  }
}

/** @returns {Promise<Bindings>} */
async function loadBindings() {
  const {
    bindings: bindingsPath = "",
    wasm: wasmPath = "",
    wasmBytes,
    tooOldMessage,
  } = document.body.dataset;
  progress.max = Number(wasmBytes);
  const download = downloadGame(wasmPath, bindingsPath, {
    onProgress(byteCount) {
      progress.value = byteCount;
      if (message.textContent === STALLED) message.textContent = "";
    },
    onStall() {
      message.textContent = STALLED;
    },
  });
  // The game gets this same context, which is so made during the download. Its shapes have soft
  // edges of their own, and multisampling them would halve the frame rate of a weak device.
  const contextCreated = new Promise((resolve) => {
    setTimeout(() => resolve(canvas.getContext("webgl2", { antialias: false, depth: false })));
  });
  try {
    const [[module, exports]] = await Promise.all([download, contextCreated]);
    const bindings = /** @type {Bindings} */ (exports);
    await bindings.default({ module_or_path: module });
    return bindings;
  } catch (error) {
    if (error instanceof OutdatedPageError) {
      reloadOnce();
      throw new Error("The host has another release of Ringout now. Reload this page.");
    }
    if (error instanceof RangeError) {
      throw new Error(
        "This browser has too little memory for Ringout. Close other tabs, and reload this page.",
      );
    }
    throw new Error(tooOldMessage);
  }
}

// A tap on the game puts the keyboard away.
canvas.addEventListener("pointerdown", () => canvas.focus());
// Safari zooms on a pinch whatever the style sheet says.
canvas.addEventListener("gesturestart", (event) => event.preventDefault());
// A phone may take the picture's memory from a page in the background. A reload keeps the seat.
canvas.addEventListener("webglcontextlost", () => location.reload());

// eframe prefers this size, which is wrong wherever a browser emulates a phone's dense screen.
Reflect.deleteProperty(window.ResizeObserverEntry?.prototype ?? {}, "devicePixelContentBoxSize");

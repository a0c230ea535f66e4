// Downloads the game's wasm module and its bindings, and starts again when the download stalls or fails.

/** With no bytes for this long, the guest is told. */
const STALL_NOTICE_MS = 5000;
/** With no bytes for this long, the download starts again. */
const STALL_TIMEOUT_MS = 10_000;
const RETRY_DELAY_MS = 1000;

/**
 * @typedef {object} DownloadObserver
 * @property {(byteCount: number) => void} onProgress
 * @property {() => void} onStall
 */

/** The host serves another release now, whose files have other names. */
export class OutdatedPageError extends Error {}

/**
 * Retries for as long as the network fails. Rejects with an `OutdatedPageError`, or with the error of a
 * browser that cannot parse or compile what it has received.
 * @param {string} wasmPath
 * @param {string} bindingsPath
 * @param {DownloadObserver} observer
 * @returns {Promise<[WebAssembly.Module, unknown]>} The compiled module, and the bindings' exports.
 */
export async function downloadGame(wasmPath, bindingsPath, observer) {
  for (let attempt = 0; ; attempt++) {
    const abort = new AbortController();
    const watchdog = createWatchdog(observer.onStall);
    /** @param {number} byteCount */
    const onProgress = (byteCount) => {
      watchdog.reset();
      observer.onProgress(byteCount);
    };
    // A browser remembers a failed import by its URL.
    const bindingsUrl = attempt === 0 ? bindingsPath : `${bindingsPath}?attempt=${attempt}`;
    try {
      const download = Promise.all([fetchModule(wasmPath, abort.signal, onProgress), import(bindingsUrl)]);
      const [{ compilation }, bindings] = await Promise.race([download, watchdog.timeout]);
      watchdog.stop();
      return [await compilation, bindings];
    } catch (error) {
      watchdog.stop();
      abort.abort();
      const isPermanent = [OutdatedPageError, SyntaxError, WebAssembly.CompileError];
      if (isPermanent.some((type) => error instanceof type)) throw error;
    }
    observer.onStall();
    await new Promise((resolve) => setTimeout(resolve, RETRY_DELAY_MS));
  }
}

/**
 * Resolves when the last byte has arrived. The compilation runs meanwhile, and may end later.
 * @param {string} path
 * @param {AbortSignal} signal
 * @param {(byteCount: number) => void} onProgress
 * @returns {Promise<{ compilation: Promise<WebAssembly.Module> }>}
 */
async function fetchModule(path, signal, onProgress) {
  const response = await fetch(path, { signal });
  if (response.status === 404) throw new OutdatedPageError(`${path} was not found`);
  const reader = response.clone().body?.getReader();
  if (!response.ok || !reader) throw new Error(`${path} has status ${response.status}`);
  const compilation = WebAssembly.compileStreaming(response);
  // An abandoned download rejects it, and is handled where it is read.
  compilation.catch(() => {});
  let byteCount = 0;
  for (let chunk = await reader.read(); chunk.value; chunk = await reader.read()) {
    byteCount += chunk.value.length;
    onProgress(byteCount);
  }
  return { compilation };
}

/**
 * @param {() => void} onStall
 * @returns {{ timeout: Promise<never>, reset(): void, stop(): void }}
 */
function createWatchdog(onStall) {
  /** @type {number[]} */
  let timers = [];
  let expire = () => {};
  /** @type {Promise<never>} */
  const timeout = new Promise((_, reject) => {
    expire = () => reject(new Error(`no bytes arrived for ${STALL_TIMEOUT_MS} ms`));
  });
  function stop() {
    for (const timer of timers) clearTimeout(timer);
  }
  function reset() {
    stop();
    timers = [setTimeout(onStall, STALL_NOTICE_MS), setTimeout(expire, STALL_TIMEOUT_MS)];
  }
  reset();
  return { timeout, reset, stop };
}

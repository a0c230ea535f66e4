// Reports why page.js cannot run. It is a classic script in ES5, so that any browser can parse it.
(function () {
  var TOO_OLD =
    "This browser is too old for Ringout. It needs Safari 16.4, Chrome 97 or Firefox 102, or a newer one.";
  var NO_WASM = "This browser cannot run Ringout: WebAssembly is missing or turned off. Try another browser.";
  var STALLED = "The download has stalled. Check that you are on the host's Wi-Fi. Trying again…";
  var STALL_NOTICE_MS = 8000;
  var STALL_TIMEOUT_MS = 20000;
  var PING_INTERVAL_MS = 2000;
  var EMPTY_WASM_MODULE = [0, 97, 115, 109, 1, 0, 0, 0];
  var hasDownloadFailed = false;

  /** @param {string} text */
  function showMessage(text) {
    var message = document.getElementById("message");
    if (message) message.textContent = text;
  }

  /** @param {string} text */
  function rejectBrowser(text) {
    showMessage(text);
    document.body.setAttribute("data-screen", "unsupported");
    var form = /** @type {HTMLElement} */ (document.getElementById("join"));
    var controls = form.querySelectorAll("label, button, progress, nav");
    var index;
    for (index = 0; index < controls.length; index++) controls[index].setAttribute("hidden", "");
  }

  /** page.js sets the attribute as soon as it runs. */
  function isWaitingForScript() {
    return !document.body.hasAttribute("data-screen");
  }

  function reloadWhenReachable() {
    if (!isWaitingForScript()) return;
    showMessage(STALLED);
    var request = new XMLHttpRequest();
    request.open("GET", "ping");
    request.timeout = STALL_TIMEOUT_MS;
    request.onloadend = function () {
      var isReachable = request.status === 204 && isWaitingForScript();
      if (isReachable) location.reload();
      else setTimeout(reloadWhenReachable, PING_INTERVAL_MS);
    };
    request.send();
  }

  /** @param {Event} event */
  function handleError(event) {
    if (!(event.target instanceof HTMLScriptElement)) return;
    hasDownloadFailed = true;
    showMessage(STALLED);
    setTimeout(reloadWhenReachable, PING_INTERVAL_MS);
  }

  function checkWebAssembly() {
    if (typeof WebAssembly !== "object") {
      rejectBrowser("noModule" in document.createElement("script") ? NO_WASM : TOO_OLD);
      return;
    }
    try {
      new WebAssembly.Module(new Uint8Array(EMPTY_WASM_MODULE));
    } catch (_error) {
      // It does not know 'wasm-unsafe-eval' in the page's content security policy.
      rejectBrowser(TOO_OLD);
    }
  }

  checkWebAssembly();
  document.body.setAttribute("data-too-old-message", TOO_OLD);
  window.addEventListener("error", handleError, true);
  // Module scripts run before this event. One that arrived and did not run could not be parsed.
  document.addEventListener("DOMContentLoaded", function () {
    if (isWaitingForScript() && !hasDownloadFailed) rejectBrowser(TOO_OLD);
  });
  setTimeout(function () {
    if (isWaitingForScript()) showMessage(STALLED);
  }, STALL_NOTICE_MS);
  setTimeout(reloadWhenReachable, STALL_TIMEOUT_MS);
})();

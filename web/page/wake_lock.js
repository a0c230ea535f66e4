// Keeps the screen on. The Wake Lock API needs a secure context, so a page on plain HTTP plays a
// silent video behind the canvas instead.

import { findElement } from "./dom.js";

const video = findElement("#wake-video", HTMLVideoElement);
/** Only WebKit has it. WebKit lets the screen sleep during a video that is muted or has `loop` set. */
const audioSession = /** @type {{ type: string } | undefined} */ (Reflect.get(navigator, "audioSession"));
/** Where WebKit's video is rewound. It is 10 s long. */
const REWIND_AT_SECONDS = 8;

let isEnabled = false;
/** @type {Promise<WakeLockSentinel | undefined> | undefined} */
let lockRequest;
/** @type {Promise<void> | undefined} */
let videoDownload;

/** @param {boolean} value */
export function setKeepAwake(value) {
  isEnabled = value;
  updateWakeLock();
}

async function updateWakeLock() {
  if (!isEnabled || document.hidden) {
    lockRequest?.then((lock) => lock?.release());
    lockRequest = undefined;
    video.pause();
    return;
  }
  lockRequest ??= navigator.wakeLock?.request("screen").catch(() => undefined);
  const lock = await lockRequest;
  if (lock && !lock.released) return;
  lockRequest = undefined;
  try {
    videoDownload ??= downloadVideo();
    await videoDownload;
    // An autoplay policy may refuse it until the next gesture.
    if (isEnabled && video.paused) video.play().catch(() => {});
  } catch {
    videoDownload = undefined;
  }
}

/** A blob needs no range requests, which Safari insists on, and outlives the host. */
async function downloadVideo() {
  const { mp4 = "", webm = "" } = video.dataset;
  const canPlayMp4 = video.canPlayType('video/mp4; codecs="avc1.42C00A, mp4a.40.2"') !== "";
  const response = await fetch(canPlayMp4 ? mp4 : webm);
  if (!response.ok) throw new Error(`${response.url} has status ${response.status}`);
  video.src = URL.createObjectURL(await response.blob());
}

function handleGesture() {
  if (audioSession && isEnabled && video.src) {
    // Mixes with the guest's own music instead of stopping it, and obeys the silent switch.
    audioSession.type = "ambient";
    video.muted = false;
    video.loop = false;
    video.play().catch(() => {});
  }
  updateWakeLock();
}

video.addEventListener("timeupdate", () => {
  if (!video.loop && video.currentTime > REWIND_AT_SECONDS) video.currentTime = 0;
});
document.addEventListener("visibilitychange", updateWakeLock);
for (const gesture of ["touchend", "mouseup"]) window.addEventListener(gesture, handleGesture, true);

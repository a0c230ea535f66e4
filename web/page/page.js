// The join form, and what follows each event from the game. It works at once, while the game loads.

import { findElement } from "./dom.js";
import { receiveHandover, sendHandover } from "./handover.js";
import { startShell } from "./shell.js";
import { readStored, reloadOnce, writeStored } from "./storage.js";
import { setKeepAwake } from "./wake_lock.js";

/** @import { JoinTrigger, Shell } from "./shell.js" */

const door = findElement("#door", HTMLElement);
const nameField = findElement("#name", HTMLInputElement);
const codeField = findElement("#code", HTMLInputElement);
const choice = findElement("#choice", HTMLElement);
const renameButton = findElement("#rename", HTMLButtonElement);
const newPlayerButton = findElement("#new-player", HTMLButtonElement);
const enterButton = findElement("#enter", HTMLButtonElement);
const message = findElement("#message", HTMLElement);
const news = findElement("#news", HTMLElement);
const canvas = findElement("#canvas", HTMLCanvasElement);
const chat = findElement("#chat", HTMLFormElement);
const chatField = findElement("#chat input", HTMLInputElement);

/** The names of those who need not type one. @type {Record<string, string>} */
const DEFAULT_NAMES = { bot: "Bot", boards: "Projector", watch: "Watcher", campaign: "Player" };
/** @type {Record<string, string>} */
const ENTER_LABELS = { boards: "Watch", watch: "Watch", campaign: "Play" };
/** The screens on which loading another page interrupts nothing. */
const IDLE_SCREENS = ["lobby", "results", "finale", "projector", "dashboard"];
/** The screens that a message must not cover, since a board is being played. */
const PLAY_SCREENS = ["match:running", "practice"];
/** By this time any heir would have been found. */
const NO_RESPONSE_TIMEOUT_MS = 15_000;
const SOUND_CHECK_INTERVAL_MS = 1000;

const NETWORK_ADVICE = /Android/.test(navigator.userAgent)
  ? "Check that you are on the host's Wi-Fi, and turn mobile data off: Android prefers it to a Wi-Fi with no internet."
  : "Check that you are on the host's Wi-Fi.";
const NO_RESPONSE = `The host does not answer. ${NETWORK_ADVICE}`;
const ROOM_GONE = `The room has closed, or its host is out of reach. You rejoin if it comes back. ${NETWORK_ADVICE}`;
const ROOM_REPLACED = "That room has closed, and the host has opened another. Type its code.";
const WAITING_FOR_ROOM = "The room has closed. Waiting for the next one…";
const SOCKET_BLOCKED =
  "The host answers, but this browser opens no WebSocket to it. In Safari, quit the app and scan the code " +
  "again. Otherwise a proxy, a VPN or a content blocker is in the way.";

const link = new URLSearchParams(location.hash.slice(1));
const handover = receiveHandover(link);
const purpose = Object.keys(DEFAULT_NAMES).find((word) => link.has(word)) ?? "play";
const isSpectator = purpose === "boards" || purpose === "watch";
const linkName = link.get("name") || DEFAULT_NAMES[purpose];
/** Holds the guest's name while this tab is in the room, so that a reload rejoins. */
const JOINED_KEY = `in as ${purpose}`;

/** The game's screen. The form covers it while it is "connecting". */
let gameScreen = "connecting";
/** Why the link is down, once it has been for long. */
let linkWarning = "";
let noResponseTimer = 0;
let isLeavingPage = false;
/** The name that this tab had when a newer one took its seat. @type {string | null} */
let supersededName = null;
/** The last code that a room accepted from this tab. @type {string | null} */
let acceptedCode = null;

/** @param {string} text */
function showForm(text) {
  document.body.dataset.screen = "form";
  message.textContent = text;
  door.hidden = false;
  setKeepAwake(isSpectator);
  enterButton.disabled = false;
  const label = ENTER_LABELS[purpose];
  enterButton.textContent = supersededName === null ? (label ?? "Join") : `${label ?? "Play"} here instead`;
  setChoiceShown(false);
}

/** @param {boolean} isShown */
function setChoiceShown(isShown) {
  choice.hidden = !isShown;
  enterButton.hidden = isShown;
}

/** @param {string} seatName The name of this device's player in the room. */
function askWhoIsJoining(seatName) {
  endVisit(`This device is in the room as ${seatName}. Who are you?`);
  renameButton.textContent = `${seatName}, with a new name`;
  setChoiceShown(true);
}

/**
 * Shows the form after the visit has ended, so that a reload does not resume it.
 * @param {string} text
 */
function endVisit(text) {
  writeStored("sessionStorage", JOINED_KEY, null);
  gameScreen = "connecting";
  clearLinkWarning();
  showForm(text);
}

/** Shows the game, or the form if it has a warning to show. */
function updateView() {
  if (gameScreen === "connecting") {
    if (linkWarning) message.textContent = linkWarning;
  } else if (linkWarning && !isSpectator && !PLAY_SCREENS.includes(gameScreen)) {
    showForm(linkWarning);
  } else {
    document.body.dataset.screen = gameScreen;
    door.hidden = true;
    message.textContent = "";
    setKeepAwake(purpose !== "campaign");
    if (chat.hidden || document.activeElement !== chatField) canvas.focus();
  }
}

function storeVisit() {
  acceptedCode = codeField.value;
  writeStored("sessionStorage", JOINED_KEY, nameField.value);
  writeStored("sessionStorage", "code", acceptedCode);
}

/** @param {string} name */
function handleScreen(name) {
  // A hidden tab draws its last frames only after it has been superseded.
  if (supersededName !== null) return;
  if (gameScreen === "connecting" && name !== "connecting") storeVisit();
  gameScreen = name;
  document.body.dataset.screen = name;
  updateView();
}

function clearLinkWarning() {
  clearTimeout(noResponseTimer);
  linkWarning = "";
}

/** @param {string} state */
function handleLink(state) {
  document.body.dataset.link = state;
  const hadWarning = linkWarning !== "";
  clearLinkWarning();
  if (state === "linked") writeStored("sessionStorage", "reloaded", null);
  if (hadWarning) updateView();
  if (state !== "seeking") return;
  noResponseTimer = setTimeout(() => {
    // A spectator that waits for the next room says so already.
    if (isSpectator && acceptedCode !== null) return;
    linkWarning ||= gameScreen === "connecting" ? `${NO_RESPONSE} Still trying…` : ROOM_GONE;
    updateView();
  }, NO_RESPONSE_TIMEOUT_MS);
}

/** @param {string} name The name in the roster. */
function handleName(name) {
  nameField.value = name;
  writeStored("sessionStorage", JOINED_KEY, name);
  if (purpose === "play") writeStored("localStorage", "name", name);
}

/** @param {string} json */
function moveToAdminPage(json) {
  if (isLeavingPage || !IDLE_SCREENS.includes(gameScreen) || chatField.value !== "") return;
  isLeavingPage = true;
  const { url, seat, isReady } = JSON.parse(json);
  link.set("code", codeField.value);
  sendHandover(url, link, { seat, name: nameField.value, isReady });
}

/** @param {string} text */
function handleSuperseded(text) {
  supersededName = nameField.value;
  writeStored("sessionStorage", "superseded", JSON.stringify({ name: supersededName, text }));
  endVisit(text);
}

/**
 * Handles the end of a visit. web/src/listener.rs emits these kinds.
 * @param {string} kind
 * @param {string} text
 */
function handleClosure(kind, text) {
  const hasJoined = gameScreen !== "connecting";
  if (purpose === "campaign") {
    // The player has left it. The link without its word is the room's form.
    link.delete(purpose);
    location.hash = link.toString();
  } else if (kind === "superseded") {
    handleSuperseded(text);
  } else if (isSpectator && (kind === "unreachable" || kind === "room closed")) {
    endVisit("");
    join("resume", acceptedCode === null ? `${NO_RESPONSE} Still trying…` : WAITING_FOR_ROOM);
  } else if (kind === "unreachable" && hasJoined) {
    // The host has opened another room, whose code may well be the same.
    endVisit("");
    join("resume");
  } else if (kind === "unreachable") {
    endVisit(linkWarning === SOCKET_BLOCKED ? SOCKET_BLOCKED : NO_RESPONSE);
  } else if (kind === "code") {
    endVisit(codeField.value === acceptedCode ? ROOM_REPLACED : text);
    codeField.select();
  } else if (kind !== "outdated" || !reloadOnce()) {
    endVisit(text);
  }
}

/**
 * @param {string} kind
 * @param {string} text
 */
function handleGameEvent(kind, text) {
  switch (kind) {
    case "screen":
      return handleScreen(text);
    case "link":
      return handleLink(text);
    case "name":
      return handleName(text);
    case "ambiguous name":
      return askWhoIsJoining(text);
    case "chat refused":
      chatField.value ||= text;
      return;
    case "admin page":
      return moveToAdminPage(text);
    case "news":
      return news.replaceChildren(text);
    case "more news":
      return news.append(` ${text}`);
    case "socket blocked":
      // Safari's WebSockets can hang after time in the background, until the page is loaded again.
      if (readStored("sessionStorage", JOINED_KEY) && reloadOnce()) return;
      linkWarning = SOCKET_BLOCKED;
      return updateView();
    default:
      return handleClosure(kind, text);
  }
}

/**
 * @param {JoinTrigger} trigger
 * @param {string} [status] What the form shows meanwhile.
 * @param {boolean} [isReady]
 */
async function join(trigger, status = "", isReady = false) {
  supersededName = null;
  writeStored("sessionStorage", "superseded", null);
  gameScreen = "connecting";
  clearLinkWarning();
  setChoiceShown(false);
  message.textContent = status;
  enterButton.disabled = true;
  enterButton.textContent = purpose === "campaign" ? "Loading…" : "Joining…";
  const shell = await shellStarted;
  if (!shell) return;
  try {
    shell.join(nameField.value, purpose === "campaign" ? "" : codeField.value, trigger, isReady);
    if (purpose !== "campaign") handleLink("seeking");
  } catch (error) {
    handleClosure("code", String(error));
  }
}

/** @returns {JoinTrigger} */
function getSubmitTrigger() {
  if (nameField.value === supersededName) return "reclaim";
  return nameField.value === linkName ? "link" : "form";
}

/** Fills in the form, and joins at once if the link or this tab's earlier page load says who. */
function initializeForm() {
  const isSameLink = readStored("sessionStorage", "link") === location.hash;
  writeStored("sessionStorage", "link", location.hash);
  if (!isSameLink || handover) writeStored("sessionStorage", "superseded", null);
  if (!isSameLink) writeStored("sessionStorage", "code", null);
  const superseded = JSON.parse(readStored("sessionStorage", "superseded") ?? "null");
  const joinedName = handover?.name ?? readStored("sessionStorage", JOINED_KEY);
  const isResuming = Boolean(joinedName) && (isSameLink || handover !== undefined);
  const givenName = isResuming ? joinedName : linkName || joinedName;
  supersededName = superseded?.name ?? null;
  // A code that was corrected by hand is worth more than the link's, until another link is opened.
  acceptedCode = handover ? link.get("code") : readStored("sessionStorage", "code");

  // The guest may have typed before this script arrived.
  nameField.value =
    supersededName || givenName || nameField.value || readStored("localStorage", "name") || "";
  codeField.value = acceptedCode || link.get("code") || codeField.value;
  if (handover) storeVisit();
  else if (!isResuming) writeStored("sessionStorage", JOINED_KEY, null);
  findElement("#name-label", HTMLElement).hidden = purpose in ENTER_LABELS;
  findElement("#code-label", HTMLElement).hidden = purpose === "campaign";
  findElement("#others", HTMLElement).hidden = purpose !== "play";
  showForm(superseded?.text ?? "");
  if (superseded) return;
  if (givenName) join(isResuming ? "resume" : "link", "", handover?.isReady);
  else if (document.activeElement !== codeField) nameField.focus();
}

function addListeners() {
  findElement("#join", HTMLFormElement).addEventListener("submit", (event) => {
    event.preventDefault();
    join(getSubmitTrigger());
  });
  renameButton.addEventListener("click", () => join("rename"));
  newPlayerButton.addEventListener("click", () => join("link"));
  nameField.addEventListener("input", () => {
    if (!choice.hidden) showForm("");
  });
  chat.addEventListener("submit", async (event) => {
    event.preventDefault();
    const line = chatField.value;
    chatField.value = "";
    (await shellStarted)?.say(line);
  });
  for (const view of ["boards", "watch", "campaign"]) {
    const anchor = findElement(`#${view}`, HTMLAnchorElement);
    anchor.addEventListener("click", () => {
      anchor.hash = `code=${encodeURIComponent(codeField.value)}&${view}`;
    });
  }
  window.addEventListener("hashchange", () => location.reload());
}

/**
 * Any click starts the sound. The button only asks for one.
 * @param {Shell} shell
 */
function promptWhileSoundIsBlocked(shell) {
  const button = findElement("#sound", HTMLButtonElement);
  setInterval(() => {
    button.hidden = !door.hidden || !shell.isSoundBlocked();
  }, SOUND_CHECK_INTERVAL_MS);
}

/** @returns {Promise<Shell | undefined>} Nothing if the guest has been told why not. */
async function loadGame() {
  try {
    const shell = await startShell(purpose, handover?.seat ?? "", handleGameEvent);
    if (purpose === "boards") promptWhileSoundIsBlocked(shell);
    return shell;
  } catch (error) {
    showForm(error instanceof Error ? error.message : String(error));
    enterButton.disabled = true;
    return undefined;
  }
}

// startup.js may have rejected this browser.
const isSupported = document.body.dataset.screen !== "unsupported";
const shellStarted = isSupported ? loadGame() : undefined;
if (isSupported) {
  addListeners();
  initializeForm();
}

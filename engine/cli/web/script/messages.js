// What the page says to the player: a cover while there is no game to see, and notices over one that runs.

const found = document.getElementById("game");
const canvas = found instanceof HTMLCanvasElement ? found : null;

/** @type {"loading" | "running" | "over"} */
let state = "loading";

const STYLE = `
  #game-message, #game-notices, #game-saves { box-sizing: border-box; color: #e8eaf2; font: 16px/1.5 system-ui, sans-serif }
  #game-message, #game-notices { position: fixed; z-index: 2147483647; display: flex }
  #game-message { padding: 24px; overflow: auto; background: #14161f }
  #game-message > div { margin: auto; width: min(100%, 44em); display: grid; gap: 14px; justify-items: center; text-align: center }
  #game-message strong { font-size: 22px }
  #game-message samp { white-space: pre-wrap; overflow-wrap: anywhere; text-align: start; font: 14px/1.5 ui-monospace, monospace }
  #game-message progress { width: min(100%, 320px); accent-color: #ffa347 }
  #game-notices { flex-direction: column; justify-content: start; align-items: center; gap: 6px; padding: 10px; pointer-events: none }
  #game-notices > div { display: flex; flex-wrap: wrap; justify-content: center; align-items: center; gap: 4px 12px; max-width: 40em;
    padding: 4px 14px; border-radius: 12px; background: #14161fe6; text-align: center }
  #game-notices > .corner { align-self: end; order: 1; margin-top: auto; padding: 0; background: none }
  #game-saves { width: min(30em, 92vw); border: 1px solid #555b73; border-radius: 12px; background: #14161f }
  :is(#game-message, #game-notices, #game-saves) button { min-height: 44px; padding: 0 16px; margin: 2px; border: 0; border-radius: 8px;
    background: #343a52; color: inherit; font: inherit; cursor: pointer; pointer-events: auto }
  :root:fullscreen:has([data-engine-fullscreen]) { overflow: hidden }
  :root:fullscreen [data-engine-fullscreen] { position: fixed !important; z-index: 2147483646; margin: 0 !important; border: 0 !important;
    top: env(safe-area-inset-top) !important; left: env(safe-area-inset-left) !important; box-shadow: 0 0 0 100vmax #000;
    width: calc(100% - env(safe-area-inset-left) - env(safe-area-inset-right)) !important; max-width: none !important;
    height: calc(100% - env(safe-area-inset-top) - env(safe-area-inset-bottom)) !important; max-height: none !important }`;
const sheet = new CSSStyleSheet();
sheet.replaceSync(STYLE);
document.adoptedStyleSheets = [...document.adoptedStyleSheets, sheet];

/**
 * @template {keyof HTMLElementTagNameMap} Tag
 * @param {Tag} tag
 * @param {...(Node | string)} children
 */
function element(tag, ...children) {
  const made = document.createElement(tag);
  made.append(...children);
  return made;
}

/**
 * @param {string} label
 * @param {() => void} onclick
 */
const button = (label, onclick) => Object.assign(element("button", label), { onclick });

const cover = Object.assign(element("div"), { id: "game-message" });
const notices = Object.assign(element("div"), { id: "game-notices", role: "status" });

function placeOverCanvas() {
  const { left, top, width, height } = canvas?.getBoundingClientRect() ?? new DOMRect(0, 0, innerWidth, innerHeight);
  for (const { style } of [cover, notices]) {
    Object.assign(style, { left: `${left}px`, top: `${top}px`, width: `${width}px`, height: `${height}px` });
  }
}

/** @param {...(Node | string)} parts */
function show(...parts) {
  cover.replaceChildren(element("div", ...parts));
  document.documentElement.append(cover);
  placeOverCanvas();
}

function showGame() {
  state = "running";
  cover.remove();
}

/**
 * Only the first end counts, since one fault often causes another.
 * @param {string} heading
 * @param {...HTMLElement} parts
 */
function end(heading, ...parts) {
  if (state === "over") return;
  state = "over";
  notices.remove();
  const again = button("Start again", () => location.reload());
  show(element("strong", heading), ...parts, element("div", again, ...savesButtons()));
  cover.role = parts.length ? "alert" : "status";
  if (document.pointerLockElement) document.exitPointerLock();
  if (document.fullscreenElement) document.exitFullscreen().catch(() => {});
}

/** @param {string} text */
function showError(text) {
  if (state !== "over") console.error(text);
  end("The game has stopped", element("samp", text));
}

/** @type {Map<string, HTMLElement>} */
const shownNotices = new Map();

/**
 * Shows a notice in place of the last one on its topic.
 * @param {string} topic
 * @param {number} seconds How long it stays. With 0, it stays until it is withdrawn.
 * @param {...(Node | string)} parts
 */
function notify(topic, seconds, ...parts) {
  withdraw(topic);
  if (state === "over") return;
  const notice = element("div", ...parts);
  shownNotices.set(topic, notice);
  notices.append(notice);
  if (!notices.isConnected) document.documentElement.append(notices);
  placeOverCanvas();
  if (seconds) setTimeout(() => notice.remove(), seconds * 1000);
  return notice;
}

/** @param {string} topic */
const withdraw = (topic) => shownNotices.get(topic)?.remove();

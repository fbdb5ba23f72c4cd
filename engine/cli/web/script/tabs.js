// Which of two tabs the player is playing in, and so whose saves count.

/** So many seconds of play are a choice to go on in a tab that is behind. A stray click is not. */
const SECONDS_OF_PLAY = 5;

/** When the player last did something here. */
let actedAt = Date.now();
/** While another tab has newer saves: each second in which the player has done something here since. */
let secondsPlayedBehind = /** @type {Set<number> | null} */ (null);

function goOnHere() {
  secondsPlayedBehind = null;
  actedAt = Date.now();
  withdraw("other tab");
}

/** @param {number} otherActedAt */
function noteOtherTabsSave(otherActedAt) {
  if (otherActedAt <= actedAt || secondsPlayedBehind) return;
  secondsPlayedBehind = new Set();
  const load = button("Load that", () => location.reload());
  notify("other tab", 0, "You have since played and saved in another tab.", load, button("Go on here", goOnHere));
}

function noteAction() {
  if (!secondsPlayedBehind) actedAt = Date.now();
  else if (secondsPlayedBehind.add(Math.floor(Date.now() / 1000)).size > SECONDS_OF_PLAY) goOnHere();
}

function watchThePlayer() {
  // A key that closes the tab, or leaves it, is not play.
  addEventListener("keydown", (event) => event.ctrlKey || event.metaKey || event.altKey || noteAction(), true);
  canvas?.addEventListener("pointerdown", noteAction);
  canvas?.addEventListener("pointermove", (event) => event.buttons && noteAction());
  const poll = () => {
    if (document.hasFocus() && navigator.getGamepads().some((pad) => pad?.buttons.some((it) => it.pressed))) noteAction();
  };
  addEventListener("gamepadconnected", () => setInterval(poll, 50), { once: true });
}

// Tells the player when the keys go elsewhere, how to leave by keys, and which way to hold the phone.

const isHandheld = matchMedia("(pointer: coarse)");
const isUpright = matchMedia("(orientation: portrait)");
/** @type {"landscape" | "portrait" | ""} */
let wantedOrientation = "";
let hasExplainedTab = false;

/** Until the player does something, so that it is in nobody's way. */
function offerSaves() {
  if (saves) notify("saves", 5, ...savesButtons())?.classList.add("corner");
}

/** @param {boolean} hasKeys */
function showFocus(hasKeys) {
  // The keys may have gone to a notice's own button, which has to stay.
  if (notices.contains(document.activeElement)) return;
  withdraw("saves");
  if (hasKeys) withdraw("focus");
  else notify("focus", 0, isHandheld.matches ? "Tap the game to play" : "Click the game to play", ...savesButtons());
}

function explainTab() {
  const isWholeWindow = top === self && canvas?.clientWidth === innerWidth && canvas.clientHeight === innerHeight;
  if (isWholeWindow || hasExplainedTab) return;
  hasExplainedTab = true;
  notify("tab", 6, "To leave the game, press Escape and then Tab.");
}

/** A browser locks it only in full screen or for an installed game, and Safari never does. */
function followOrientation() {
  if (!isHandheld.matches) return;
  const orientation = /** @type {any} */ (screen.orientation);
  if (wantedOrientation) orientation?.lock?.(wantedOrientation).catch(() => {});
  const isWrong = wantedOrientation && isUpright.matches !== (wantedOrientation === "portrait");
  if (isWrong) notify("orientation", 8, isUpright.matches ? "Turn your screen sideways." : "Hold your screen upright.");
  else withdraw("orientation");
}

/** @param {"landscape" | "portrait" | ""} orientation */
function wantOrientation(orientation) {
  if (orientation === wantedOrientation) return;
  wantedOrientation = orientation;
  followOrientation();
  try {
    if (!orientation) screen.orientation.unlock();
  } catch {
    // It was never locked.
  }
}

function watchSurroundings() {
  isUpright.addEventListener("change", followOrientation);
  document.addEventListener("fullscreenchange", followOrientation);
  for (const name of ["keydown", "pointerdown"]) canvas?.addEventListener(name, () => ["saves", "focus"].forEach(withdraw));
  // A change of focus would replace a button between the press and the click.
  notices.addEventListener("mousedown", (event) => event.preventDefault());
  addEventListener("resize", placeOverCanvas);
  addEventListener("scroll", placeOverCanvas, true);
}

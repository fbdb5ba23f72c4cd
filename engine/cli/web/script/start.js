// Starts the program, and calls it for each frame.

const { Suspending, promising } = /** @type {any} */ (WebAssembly);
/** Whether the browser can set a call of the program's aside while a file downloads. */
const canWait = Boolean(Suspending);

/** @type {string[]} */
let assetPaths = [];
let lastError = "";
/** @type {string | null} Set once `main` has asked to run a game. */
let saveFolder = null;
/** @type {() => Promise<unknown> | void} */
let stopGame = () => {};

// What the engine calls.
Object.assign(globalThis, {
  enginePage: {
    ...saveCalls,
    canvas: () => canvas,
    assetPaths: () => assetPaths,
    /** @param {boolean} isWhole */
    builtInFontNumber: (isWhole) => assetPaths.length + Number(isWhole || !canWait),
    /** @param {number} number */
    requestFile(number) {
      const { part } = files[number];
      fetchPart(part);
      return Boolean(part.bytes);
    },
    /** @param {number} number */
    readFile(number) {
      const { part, start, size } = files[number];
      return part.bytes?.subarray(start, start + size);
    },
    waitForFile: canWait ? new Suspending(waitForFile) : () => {},
    /** @param {string} path */
    startWithSaves: (path) => void (saveFolder = path),
    showGame,
    showFocus,
    showSavesDialog,
    explainTab,
    wantOrientation,
    showWaiting: show,
    showEnd: () => end("The game has ended"),
    showError,
    /** @param {string} text */
    noteError: (text) => void (lastError = text),
  },
});

/** @type {Promise<unknown> | null} */
let callSetAside = null;

/**
 * Calls the program once no earlier call is waiting for a file.
 * @param {Function} entry
 * @param {...number} values
 */
async function enter(entry, ...values) {
  while (callSetAside) await callSetAside;
  if (state === "over") return false;
  const waitsBefore = waits;
  try {
    const outcome = entry(...values);
    if (waits !== waitsBefore) callSetAside = outcome.catch(() => {}).then(() => (callSetAside = null));
    return await outcome;
  } catch (error) {
    // A panic has been shown by now. Running out of memory or stack has not.
    showError(messageOf(error));
  }
}

/**
 * Gives true after the first frame, and false if the game does not get that far.
 * @param {Record<string, Function>} exports
 * @param {Manifest} manifest
 */
async function play(exports, manifest) {
  const names = ["main", "engineStart", "engineFrame", "engineVisibilityChange", "engineLeaving"];
  const [main, start, frame, visibilityChange, leaving] = names.map((name) => (canWait ? promising(exports[name]) : exports[name]));
  // The engine has a start function, which catches panics, so wasm-bindgen leaves `main` to be called here.
  await enter(main, 0, 0);
  if (saveFolder === null) {
    if (lastError) showError(lastError);
    end("The game has ended");
    return false;
  }
  if (manifest.hasSaves) {
    saves = new Saves(saveFolder);
    await saves.open();
    takeImport(saves);
  }
  stopGame = () => enter(leaving);
  addEventListener("beforeunload", (event) => saves?.isBusy && event.preventDefault());
  addEventListener("pagehide", () => {
    stopGame();
    saves?.leave();
  });
  await enter(start);
  if (state !== "running") return false;
  if (document.hasFocus() && document.activeElement === document.body) canvas?.focus({ preventScroll: true });
  if (document.hasFocus()) offerSaves();
  else showFocus(false);
  document.addEventListener("visibilitychange", () => enter(visibilityChange));
  /** @param {number} time */
  const onFrame = async (time) => (await enter(frame, time)) && requestAnimationFrame(onFrame);
  await new Promise((resolve) => requestAnimationFrame((time) => onFrame(time).then(resolve)));
  return true;
}

/** All that the first frame needs. */
async function downloadProgram() {
  const manifest = await fetchManifest();
  assetPaths = manifest.assets;
  listFiles(manifest);
  const thinFont = files[assetPaths.length]?.part;
  const first = parts.filter((part) => (canWait ? part.when === "first" : part !== thinFont));
  const counted = parts.filter((part) => part.when === "later" || first.includes(part));
  Object.assign(bar, { max: counted.reduce((sum, part) => sum + part.size, manifest.programBytes), value: 0 });
  const scripts = Promise.all([manifest.bindings, "waiting.js"].map((name) => import(new URL(name, folder).href)));
  const rest = Promise.all([keepDownloading(manifest.program, manifest.programBytes), ...first.map(fetchPart)]);
  // An import can be neither watched nor tried again. But these are small, so they come long before the rest.
  const stall = rest.then(() => new Promise((_, reject) => setTimeout(reject, 4 * LONGEST_SILENCE, new Error("a script has stalled"))));
  const [[bindings], [program]] = await Promise.all([Promise.race([scripts, stall]), rest]);
  return { manifest, bindings, program };
}

async function start() {
  if (!canvas) throw new Error('the page has no <canvas id="game">; add one');
  if (location.protocol === "file:") {
    throw new Error("a browser does not run a game from a file; put its folder on a web server, or use `cargo engine web --serve`");
  }
  // The engine gives the canvas the size that it covers, so that must not change what it covers.
  Object.assign(canvas.style, { contain: "size", touchAction: "none", outline: "none", userSelect: "none", webkitUserSelect: "none" });
  canvas.style.containIntrinsicSize = `${canvas.width}px ${canvas.height}px`;
  canvas.tabIndex = 0;
  new ResizeObserver(placeOverCanvas).observe(canvas);
  watchSurroundings();
  watchThePlayer();
  forgetKeptChoice();

  showBar();
  const downloaded = await downloadProgram().catch(showFailedDownload);
  if (!downloaded) return;
  const { manifest, bindings, program } = downloaded;
  if (!(await play(await bindings.default({ module_or_path: program }), manifest))) return;
  await fetchTheRest();
  if (!isWantedOffline(manifest)) return;
  await keepForOffline(manifest, program).catch((error) => console.log(`the game is not kept for playing offline: ${messageOf(error)}`));
}

// For the program's own listeners, which `enter` does not call.
addEventListener("error", (event) => {
  if (event.error instanceof WebAssembly.RuntimeError || event.filename?.includes("/program-")) {
    event.preventDefault();
    showError(event.message);
  }
});
// The game ended when the player left the page.
addEventListener("pageshow", (event) => event.persisted && location.reload());
start().catch((error) => showError(messageOf(error)));

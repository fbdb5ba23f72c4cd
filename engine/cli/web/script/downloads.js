// Downloads the program and the assets, through a network that may come and go.

/**
 * @typedef {object} Manifest
 * @property {string} script The version of this script that it is for.
 * @property {string} version Of the whole folder.
 * @property {string} bindings
 * @property {string} program
 * @property {number} programBytes
 * @property {Part[]} parts
 * @property {string[]} assets The paths of the first files. If the game has text, two more files are its built-in font.
 * @property {string[]} others The rest of the folder.
 * @property {boolean} hasSaves
 */

/**
 * One download, which holds some files one after another.
 * @typedef {object} Part
 * @property {string} name
 * @property {number[]} sizes
 * @property {"first" | "later" | "if needed"} when
 */

/** @typedef {Part & { size: number, bytes?: Uint8Array<ArrayBuffer>, download?: Promise<void> }} Download */

const scriptAddress = /** @type {HTMLScriptElement} */ (document.currentScript).src;
const folder = new URL(".", scriptAddress);

/** A wait in the middle of the game is shown once it is this many milliseconds long. */
const NOTICED_WAIT = 300;
const RETRY_DELAY = 2000;
/** A download that brings nothing for this long is started again. */
const LONGEST_SILENCE = 15_000;
/** A game that has waited for this many parts before its first frame probably loads everything. */
const WAITS_BEFORE_FETCHING_ALL = 3;

const bar = Object.assign(element("progress"), { ariaLabel: "Loading" });
const remark = element("div");
const showBar = () => show(element("div", document.title), bar, remark);

/** @type {Download[]} */
let parts = [];
/** @type {{ part: Download, start: number, size: number }[]} */
const files = [];
let waits = 0;

/** The server has answered, but not with the file. The message is for the author. */
class WrongFile extends Error {}

/** @param {unknown} error */
const messageOf = (error) => (error instanceof Error ? error.message : String(error));

/** @param {unknown} error */
function showFailedDownload(error) {
  if (state !== "over") console.error(messageOf(error));
  const advice =
    error instanceof WrongFile
      ? "A part of the game is missing from its server. It may be getting an update, so try again in a few minutes."
      : "Check your connection, and try again.";
  end("The game could not be downloaded", element("div", advice));
  offerKeptBuild();
}

/**
 * @param {string} name
 * @param {RequestInit} options
 */
async function request(name, options) {
  const response = await fetch(new URL(name, folder), options);
  if (response.ok) return response;
  const answer = `${name}: the server answered ${response.status}`;
  if (response.status >= 500 || response.status === 429) throw new Error(answer);
  throw new WrongFile(`${answer}; upload the game's whole folder`);
}

/**
 * @param {string} name
 * @param {number | undefined} size The bar counts it, if it is known.
 * @param {RequestCache} cache
 */
async function download(name, size, cache) {
  const abandoned = new AbortController();
  const watch = () => setTimeout(() => abandoned.abort(new Error(`${name}: the connection has stalled`)), LONGEST_SILENCE);
  let filled = 0;
  let timer = watch();
  try {
    const response = await request(name, { cache, signal: abandoned.signal });
    if (size === undefined) return new Uint8Array(await response.arrayBuffer());
    const bytes = new Uint8Array(size);
    const reader = response.body?.getReader();
    for (let piece = await reader?.read(); piece?.value && filled <= size; piece = await reader?.read()) {
      if (filled + piece.value.length <= size) bytes.set(piece.value, filled);
      filled += piece.value.length;
      bar.value += piece.value.length;
      clearTimeout(timer);
      timer = watch();
    }
    if (filled !== size) throw new WrongFile(`${name} is not the file that was built; upload the game's whole folder again`);
    return bytes;
  } catch (error) {
    if (filled) bar.value -= filled;
    throw error;
  } finally {
    clearTimeout(timer);
  }
}

/**
 * Once the game runs, no failure is final: the player has progress to lose, and a hotel's network gives wrong answers too.
 * @param {string} name
 * @param {number} [size]
 */
async function keepDownloading(name, size) {
  // Only a file of a known size has its contents in its name.
  const firstCache = size === undefined ? "no-cache" : "default";
  for (let tries = 0; state !== "over"; tries++) {
    try {
      const bytes = await download(name, size, tries ? "reload" : firstCache);
      remark.textContent = "";
      return bytes;
    } catch (error) {
      if (error instanceof WrongFile && state === "loading") showFailedDownload(error);
      remark.textContent =
        error instanceof WrongFile ? "A file is missing from the server. If the game has been updated, reload the page." : "Waiting for the network...";
      if (state === "loading") offerKeptBuild();
      await new Promise((resolve) => setTimeout(resolve, RETRY_DELAY));
    }
  }
  // Whatever waits for the file must not go on without it.
  return /** @type {Promise<Uint8Array<ArrayBuffer>>} */ (new Promise(() => {}));
}

/** @param {Download} part */
function fetchPart(part) {
  return (part.download ??= keepDownloading(part.name, part.size).then((bytes) => void (part.bytes = bytes)));
}

/** One after another, so that a part which the game is waiting for has at least half of the line. */
async function fetchTheRest() {
  for (const part of parts) if (part.when === "later") await fetchPart(part);
}

/** @param {number} number */
async function waitForFile(number) {
  const { part } = files[number];
  const wasRunning = state === "running";
  if (++waits === WAITS_BEFORE_FETCHING_ALL) fetchTheRest();
  if (part.when === "if needed") bar.max += part.size;
  const timer = wasRunning ? setTimeout(() => state === "running" && showBar(), NOTICED_WAIT) : undefined;
  await fetchPart(part);
  clearTimeout(timer);
  if (wasRunning && state === "running") showGame();
}

/** @param {Manifest} manifest */
function listFiles(manifest) {
  parts = manifest.parts.map((it) => ({ ...it, size: 0 }));
  for (const part of parts) {
    for (const size of part.sizes) {
      files.push({ part, start: part.size, size });
      part.size += size;
    }
  }
}

/** The manifest, unless this script is of another build. The page then loads again with the right one. */
async function fetchManifest() {
  const text = new TextDecoder().decode(await keepDownloading("game.json"));
  /** @type {Manifest} */
  const manifest = JSON.parse(text);
  if (manifest.script === SCRIPT_VERSION) return manifest;
  const script = await (await request(scriptAddress, { cache: "reload" })).text();
  if (!script.includes(`"${manifest.script}"`) || history.state?.engineScript === manifest.script) {
    throw new WrongFile("game.js and game.json are of different builds; upload the game's whole folder");
  }
  history.replaceState({ ...history.state, engineScript: manifest.script }, "");
  location.reload();
  return /** @type {Promise<Manifest>} */ (new Promise(() => {}));
}

// Loads the game into the page's <canvas id="game">, and shows its progress and its errors over that.
// It is no module, so that it still runs, and can say what is wrong, in a page that is opened as a file.
// @ts-check
"use strict";

/**
 * @typedef {object} Manifest
 * @property {string} version Keeps a browser from mixing the cached files of two builds.
 * @property {number} programBytes
 * @property {Part[]} parts
 * @property {string[]} assets The paths of the first files. If the game has text, two more files are its built-in font.
 */

/**
 * One download, which holds some files one after another.
 * @typedef {object} Part
 * @property {string} name
 * @property {number[]} sizes
 * @property {"first" | "later" | "if needed"} when
 */

(() => {
  const folder = /** @type {HTMLScriptElement} */ (document.currentScript).src;
  const found = document.getElementById("game");
  const canvas = found instanceof HTMLCanvasElement ? found : null;

  /**
   * @template {keyof HTMLElementTagNameMap} Tag
   * @param {Tag} tag
   * @param {string} style
   * @param {string} [text]
   */
  function element(tag, style, text = "") {
    const made = document.createElement(tag);
    made.style.cssText = style;
    made.textContent = text;
    return made;
  }

  const cover = element(
    "div",
    `position: absolute; box-sizing: border-box; padding: 24px; overflow: auto; background: #14161f; color: #e8eaf2;
     font: 16px/1.5 system-ui, sans-serif`,
  );
  cover.id = "game-message";

  function placeCover() {
    const { left, top, width, height } = canvas?.getBoundingClientRect() ?? new DOMRect(0, 0, innerWidth, innerHeight);
    Object.assign(cover.style, { left: `${left + scrollX}px`, top: `${top + scrollY}px`, width: `${width}px`, height: `${height}px` });
  }

  /** @type {"loading" | "running" | "over"} */
  let state = "loading";

  /** @param {...HTMLElement} parts */
  function show(...parts) {
    const middle = element("div", "margin: auto; width: min(100%, 44em); display: grid; gap: 14px; justify-items: center");
    middle.append(...parts);
    cover.replaceChildren(middle);
    cover.style.display = "flex";
    document.documentElement.append(cover);
    placeCover();
  }

  /**
   * Only the first end counts, since one fault often causes another.
   * @param {string} heading
   * @param {string} text
   */
  function end(heading, text) {
    if (state === "over") return;
    state = "over";
    const again = element("button", "font: inherit; padding: 8px 20px; cursor: pointer", "Start again");
    again.onclick = () => location.reload();
    const body = element("div", "white-space: pre-wrap; overflow-wrap: anywhere; font: 14px/1.5 ui-monospace, monospace", text);
    show(element("strong", "font-size: 22px", heading), body, again);
    cover.role = text ? "alert" : "status";
    if (document.pointerLockElement) document.exitPointerLock();
    if (document.fullscreenElement) document.exitFullscreen().catch(() => {});
    if (text) console.error(text);
  }

  /** @param {string} text */
  const showError = (text) => end("The game has stopped", text);

  /** A wait in the middle of the game is shown once it is this many milliseconds long. */
  const NOTICED_WAIT = 300;
  const RETRY_DELAY = 2000;
  /** A download that brings nothing for this long is started again. */
  const LONGEST_SILENCE = 15_000;
  /** A game that has waited for this many parts before its first frame probably loads everything. */
  const WAITS_BEFORE_FETCHING_ALL = 3;

  const { Suspending, promising } = /** @type {any} */ (WebAssembly);
  /** Whether the browser can set a call of the program's aside while a file downloads. */
  const canWait = Boolean(Suspending);
  const bar = element("progress", "width: min(100%, 320px); accent-color: #ffa347");
  bar.ariaLabel = "Loading";
  const remark = element("div", "font-size: 14px; overflow-wrap: anywhere");
  const showBar = () => show(element("div", "", document.title), bar, remark);

  /** @typedef {Part & { size: number, bytes?: Uint8Array, download?: Promise<void> }} Download */
  /** @type {Download[]} */
  let parts = [];
  /** @type {{ part: Download, start: number, size: number }[]} */
  const files = [];
  /** @type {string[]} */
  let assetPaths = [];
  let waits = 0;
  let lastError = "";

  // What the engine calls.
  Object.assign(globalThis, {
    enginePage: {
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
      showGame,
      /** @param {string} text */
      showWaiting: (text) => show(element("div", "", text)),
      showEnd: () => end("The game has ended", ""),
      showError,
      /** @param {string} text */
      noteError: (text) => void (lastError = text),
    },
  });

  function showGame() {
    state = "running";
    cover.remove();
  }

  /** The server has answered, but not with the file. */
  class WrongFile extends Error {}

  /**
   * @param {string} name
   * @param {RequestInit} options
   */
  async function request(name, options) {
    const response = await fetch(new URL(name, folder), options);
    if (response.ok) return response;
    const answer = `${name.split("?")[0]}: the server answered ${response.status}`;
    if (response.status >= 500 || response.status === 429) throw new Error(`${answer}; try again later`);
    throw new WrongFile(`${answer}; upload the game's whole folder`);
  }

  /**
   * @param {string} name
   * @param {number} size
   * @param {RequestCache} cache
   */
  async function download(name, size, cache) {
    const bytes = new Uint8Array(size);
    const abandoned = new AbortController();
    const watch = () => setTimeout(() => abandoned.abort(new Error("the connection has stalled; try again")), LONGEST_SILENCE);
    let filled = 0;
    let timer = watch();
    try {
      const reader = (await request(name, { cache, signal: abandoned.signal })).body?.getReader();
      for (let piece = await reader?.read(); piece?.value && filled <= size; piece = await reader?.read()) {
        if (filled + piece.value.length <= size) bytes.set(piece.value, filled);
        filled += piece.value.length;
        bar.value += piece.value.length;
        clearTimeout(timer);
        timer = watch();
      }
      if (filled !== size) throw new WrongFile(`${name.split("?")[0]} is not the file that was built; upload the game's whole folder again`);
      return bytes;
    } catch (error) {
      bar.value -= filled;
      throw error;
    } finally {
      clearTimeout(timer);
    }
  }

  /**
   * Once the game runs, no failure is final: the player has progress to lose, and a hotel's network gives wrong answers too.
   * @param {string} name
   * @param {number} size
   */
  async function keepDownloading(name, size) {
    for (let tries = 0; state !== "over"; tries++) {
      try {
        const bytes = await download(name, size, tries ? "reload" : "default");
        remark.textContent = "";
        return bytes;
      } catch (error) {
        if (error instanceof WrongFile && state === "loading") showError(error.message);
        remark.textContent =
          error instanceof WrongFile ? "A file is missing from the server. If the game has been updated, reload the page." : "Waiting for the network...";
        await new Promise((resolve) => setTimeout(resolve, RETRY_DELAY));
      }
    }
    // Whatever waits for the file must not go on without it.
    return /** @type {Promise<Uint8Array>} */ (new Promise(() => {}));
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
      showError(error instanceof Error ? error.message : String(error));
    }
  }

  /** @param {Record<string, Function>} exports */
  async function play(exports) {
    const names = ["main", "engineFrame", "engineVisibilityChange", "engineLeaving"];
    const [main, frame, visibilityChange, leaving] = names.map((name) => (canWait ? promising(exports[name]) : exports[name]));
    // The engine has a start function, which catches panics, so wasm-bindgen leaves `main` to be called here.
    await enter(main, 0, 0);
    if (state === "loading") return end(lastError ? "The game has stopped" : "The game has ended", lastError);
    document.addEventListener("visibilitychange", () => enter(visibilityChange));
    addEventListener("pagehide", () => enter(leaving));
    /** @param {number} time */
    const onFrame = async (time) => (await enter(frame, time)) && requestAnimationFrame(onFrame);
    requestAnimationFrame((time) => onFrame(time).then(fetchTheRest));
  }

  async function start() {
    if (!canvas) throw new Error('the page has no <canvas id="game">; add one');
    if (location.protocol === "file:") {
      throw new Error("a browser does not run a game from a file; put its folder on a web server, or use `cargo engine web --serve`");
    }
    // The engine gives the canvas the size that it covers, so that must not change what it covers.
    Object.assign(canvas.style, { contain: "size", touchAction: "none", outline: "none", userSelect: "none" });
    canvas.style.containIntrinsicSize = `${canvas.width}px ${canvas.height}px`;
    canvas.tabIndex = 0;
    new ResizeObserver(placeCover).observe(canvas);

    showBar();
    /** @type {Manifest} */
    const manifest = await (await request("game.json", { cache: "no-cache" })).json();
    assetPaths = manifest.assets;
    parts = manifest.parts.map((it) => ({ ...it, size: 0 }));
    for (const part of parts) {
      for (const size of part.sizes) {
        files.push({ part, start: part.size, size });
        part.size += size;
      }
    }
    const thinFont = files[assetPaths.length]?.part;
    const first = parts.filter((part) => (canWait ? part.when === "first" : part !== thinFont));
    const counted = parts.filter((part) => part.when === "later" || first.includes(part));
    Object.assign(bar, { max: counted.reduce((sum, part) => sum + part.size, manifest.programBytes), value: 0 });
    const [bindings, program] = await Promise.all([
      import(new URL(`program.js?${manifest.version}`, folder).href),
      keepDownloading(`program_bg.wasm?${manifest.version}`, manifest.programBytes),
      import(new URL("waiting.js", folder).href),
      ...first.map(fetchPart),
    ]);
    await play(await bindings.default({ module_or_path: program }));
  }

  addEventListener("resize", placeCover);
  // For the program's own listeners, which `enter` does not call.
  addEventListener("error", (event) => {
    if (event.error instanceof WebAssembly.RuntimeError || event.filename.includes("/program")) {
      event.preventDefault();
      showError(event.message);
    }
  });
  // The game ended when the player left the page.
  addEventListener("pageshow", (event) => event.persisted && location.reload());
  start().catch((error) => showError(error instanceof Error ? error.message : String(error)));
})();

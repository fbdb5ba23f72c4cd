// Loads the game into the page's <canvas id="game">, and shows its progress and its errors over that.
// It is no module, so that it still runs, and can say what is wrong, in a page that is opened as a file.
// @ts-check
"use strict";

/**
 * @typedef {object} Manifest
 * @property {string} version Keeps a browser from mixing the cached files of two builds.
 * @property {number} programBytes
 * @property {[path: string, bytes: number][]} assets In their order in assets.bin.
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

  /** @type {[string, Uint8Array][]} */
  let assets = [];
  let lastError = "";

  // What the engine calls.
  Object.assign(globalThis, {
    enginePage: {
      canvas: () => canvas,
      takeAssets: () => assets.splice(0),
      showGame() {
        state = "running";
        cover.remove();
      },
      /** @param {string} text */
      showWaiting: (text) => show(element("div", "", text)),
      showEnd: () => end("The game has ended", ""),
      showError,
      /** @param {string} text */
      noteError: (text) => void (lastError = text),
    },
  });

  /** @param {string} name */
  async function request(name) {
    const response = await fetch(new URL(name, folder), { cache: name.includes("?") ? "default" : "no-cache" });
    if (!response.ok) throw new Error(`${name.split("?")[0]}: the server answered ${response.status}; upload the game's whole folder`);
    return response;
  }

  /**
   * @param {string} name
   * @param {number} size
   * @param {HTMLProgressElement} bar
   */
  async function download(name, size, bar) {
    const reader = (await request(name)).body?.getReader();
    const bytes = new Uint8Array(size);
    let filled = 0;
    for (let piece = await reader?.read(); piece?.value && filled <= size; piece = await reader?.read()) {
      if (filled + piece.value.length <= size) bytes.set(piece.value, filled);
      filled += piece.value.length;
      bar.value += piece.value.length;
    }
    if (filled !== size) throw new Error(`${name.split("?")[0]} is not the file that was built; upload the game's whole folder again`);
    return bytes;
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

    const bar = element("progress", "width: min(100%, 320px); accent-color: #ffa347");
    bar.ariaLabel = "Loading";
    show(element("div", "", document.title), bar);
    /** @type {Manifest} */
    const manifest = await (await request("game.json")).json();
    const assetBytes = manifest.assets.reduce((sum, [, bytes]) => sum + bytes, 0);
    Object.assign(bar, { max: manifest.programBytes + assetBytes, value: 0 });
    const [bindings, program, pack] = await Promise.all([
      import(new URL(`program.js?${manifest.version}`, folder).href),
      download(`program_bg.wasm?${manifest.version}`, manifest.programBytes, bar),
      download(`assets.bin?${manifest.version}`, assetBytes, bar),
    ]);
    let offset = 0;
    assets = manifest.assets.map(([path, bytes]) => [path, pack.subarray(offset, (offset += bytes))]);
    // The engine has a start function, which catches panics, so wasm-bindgen leaves `main` to be called here.
    (await bindings.default({ module_or_path: program })).main(0, 0);
    if (state === "loading") end(lastError ? "The game has stopped" : "The game has ended", lastError);
  }

  addEventListener("resize", placeCover);
  // A panic has been shown by now. Running out of memory or stack has not.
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

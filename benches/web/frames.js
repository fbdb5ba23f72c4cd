// The CPU time of a page's main thread in a frame. Mesa's noop driver draws nothing, so the frames do not wait for it.
// With PICTURES set to a folder, llvmpipe draws instead, and a picture of each run is saved there.

import { execFileSync } from "node:child_process";
import { join } from "node:path";
import { chromium } from "playwright-core";
import { buildForWeb } from "./build.js";

const [ROUNDS, WARM_UP_FRAMES, FRAMES] = [5, 60, 120];
const PROGRAMS = ["engine", "Pixi.js", "Phaser", "only clearing"];
const LIBRARIES = { "pixi.js": "./node_modules/pixi.js/dist/pixi.min.mjs", phaser: "./node_modules/phaser/dist/phaser.esm.min.js" };
const pictures = process.env.PICTURES;

const engineFolder = buildForWeb("--package=web-benches", "--bin=web-frames");
const browser = await chromium.launch({
  executablePath: process.env.CHROMIUM ?? execFileSync("which", ["chromium"], { encoding: "utf8" }).trim(),
  args: ["--use-angle=gl-egl", "--ignore-gpu-blocklist", "--enable-gpu"],
  env: { ...process.env, EGL_PLATFORM: "surfaceless", GALLIUM_NOOP: pictures ? "0" : "1" },
});

/**
 * @param {string} program
 * @param {number} spriteCount
 * @param {number} textureCount
 */
async function millisecondsPerFrame(program, spriteCount, textureCount) {
  const page = await browser.newPage({ viewport: { width: 1280, height: 720 } });
  page.on("pageerror", (error) => { throw error; });
  const peerPage = `<body style="margin: 0"><script type="importmap">${JSON.stringify({ imports: LIBRARIES })}</script>
    <script type="module">import { peers } from "./peers.js"; peers["${program}"](spriteCount, textureCount)</script>`;
  // Every request is answered here, so nothing listens at that address.
  await page.route("**/*", (route) => {
    const file = new URL(route.request().url()).pathname;
    if (program === "engine") return route.fulfill({ path: join(engineFolder, file) });
    return route.fulfill(file === "/index.html" ? { contentType: "text/html", body: peerPage } : { path: join(".", file) });
  });
  await page.addInitScript((variables) => Object.assign(globalThis, variables), { spriteCount, textureCount });
  await page.goto("http://localhost/index.html");
  await page.waitForFunction(() => document.querySelector("canvas") && !document.getElementById("game-message"));

  const protocol = await page.context().newCDPSession(page);
  await protocol.send("Performance.enable", { timeDomain: "threadTicks" });
  const secondsAfter = async (/** @type {number} */ frames) => {
    await page.evaluate(async (count) => { while (count--) await new Promise(requestAnimationFrame); }, frames);
    return (await protocol.send("Performance.getMetrics")).metrics.find(({ name }) => name === "ThreadTime")?.value ?? NaN;
  };
  const [before, after] = [await secondsAfter(pictures ? 2 : WARM_UP_FRAMES), await secondsAfter(pictures ? 2 : FRAMES)];
  if (pictures) await page.screenshot({ path: join(pictures, `${program}-${spriteCount}-${textureCount}.png`) });
  await page.close();
  return ((after - before) * 1000) / FRAMES;
}

console.log(`| Main thread, ms a frame | Share of the faster peer's | ${PROGRAMS.join(" | ")} |\n|---|---|---|---|---|---|`);
for (const [scene, textureCount] of Object.entries({ sprites: 1, mixed: 4 })) {
  for (const spriteCount of pictures ? [1000] : [10_000, 100_000]) {
    const times = PROGRAMS.map(() => /** @type {number[]} */ ([]));
    for (let round = 0; round < (pictures ? 1 : ROUNDS); round++) {
      for (const [place, program] of PROGRAMS.entries()) times[place].push(await millisecondsPerFrame(program, spriteCount, textureCount));
    }
    const medians = times.map((all) => all.sort((a, b) => a - b)[all.length >> 1]);
    const share = medians[0] / Math.min(medians[1], medians[2]);
    console.log(`| \`${scene}\` ${spriteCount.toLocaleString("en")} | **${share.toFixed(2)}** | ${medians.map((it) => it.toFixed(2)).join(" | ")} |`);
  }
}
await browser.close();

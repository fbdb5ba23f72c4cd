// The time from asking for a page to its first drawing call, on a throttled connection with nothing cached.

import { execFileSync } from "node:child_process";
import { readFileSync, readdirSync } from "node:fs";
import { createServer } from "node:http";
import { join } from "node:path";
import { gzipSync } from "node:zlib";
import { chromium } from "playwright-core";
import { buildForWeb } from "./build.js";

const ROUNDS = 3;
const CONNECTIONS = [
  { megabits: 1.6, latency: 150 },
  { megabits: 10, latency: 40 },
];
const PHASER_PAGE = `<link rel="icon" href="data:,"><script src="phaser.js"></script><script>
  new Phaser.Game({ type: Phaser.WEBGL, width: 1280, height: 720, banner: false, scene: { create() {
    this.add.circle(0, 0, 20, 0xff8000);
    this.add.text(16, 16, "Move the mouse");
  } } });
</script>`;

/** @param {string} folder */
const filesIn = (folder) => Object.fromEntries(readdirSync(folder).map((name) => [name, readFileSync(join(folder, name))]));

/** @type {Record<string, Record<string, Buffer | string>>} */
const sites = {
  "a shape and text in Phaser": { "index.html": PHASER_PAGE, "phaser.js": readFileSync("node_modules/phaser/dist/phaser.min.js") },
  "a game that draws a shape": filesIn(buildForWeb("--package=web-benches", "--bin=web-circle")),
  "the README's game": filesIn(buildForWeb("--package=web-benches", "--bin=web-chase")),
  Asteroids: filesIn(buildForWeb("--package=asteroids")),
  "the RPG": filesIn(buildForWeb("--package=rpg")),
};

/** @type {Record<string, Buffer>} */
let served = {};
const server = createServer((request, response) => {
  const name = new URL(request.url ?? "", "http://localhost").pathname.slice(1);
  const type = name.endsWith(".js") ? "text/javascript" : name.endsWith(".html") ? "text/html" : "application/octet-stream";
  response.writeHead(name in served ? 200 : 404, { "Content-Encoding": "gzip", "Content-Type": type }).end(served[name]);
});
await new Promise((resolve) => server.listen(0, "127.0.0.1", () => resolve(null)));
const { port } = /** @type {import("node:net").AddressInfo} */ (server.address());
const browser = await chromium.launch({
  executablePath: process.env.CHROMIUM ?? execFileSync("which", ["chromium"], { encoding: "utf8" }).trim(),
  args: ["--use-angle=gl-egl", "--ignore-gpu-blocklist", "--enable-gpu"],
  env: { ...process.env, EGL_PLATFORM: "surfaceless", GALLIUM_NOOP: "1" },
});

/** Runs in the page. */
function watchForDrawing() {
  for (const context of /** @type {any[]} */ ([WebGLRenderingContext.prototype, WebGL2RenderingContext.prototype])) {
    for (const name of ["drawArrays", "drawElements", "drawArraysInstanced", "drawElementsInstanced"].filter((it) => it in context)) {
      const draw = context[name];
      context[name] = function (/** @type {unknown[]} */ ...values) {
        /** @type {any} */ (globalThis).firstDrawn ??= performance.now();
        return draw.apply(this, values);
      };
    }
  }
}

/** @param {typeof CONNECTIONS[0]} connection */
async function secondsToFirstFrame({ megabits, latency }) {
  const page = await browser.newPage({ viewport: { width: 1280, height: 720 } });
  const protocol = await page.context().newCDPSession(page);
  await protocol.send("Network.enable");
  await protocol.send("Network.emulateNetworkConditions", { offline: false, latency, downloadThroughput: megabits * 125_000, uploadThroughput: -1 });
  await page.addInitScript(watchForDrawing);
  await page.goto(`http://127.0.0.1:${port}/index.html`, { waitUntil: "commit" });
  const drawn = await page.waitForFunction("globalThis.firstDrawn", null, { timeout: 120_000 });
  const milliseconds = Number(await drawn.jsonValue());
  await page.close();
  return milliseconds / 1000;
}

const headings = CONNECTIONS.map(({ megabits, latency }) => `${megabits} Mbit/s, ${latency} ms`);
console.log(`| Seconds to the first frame, and times Phaser's | ${headings.join(" | ")} |\n|---|---|---|`);
/** @type {number[]} */
const peers = [];
for (const [name, files] of Object.entries(sites)) {
  served = Object.fromEntries(Object.entries(files).map(([file, bytes]) => [file, gzipSync(bytes, { level: 9 })]));
  const cells = [];
  for (const [place, connection] of CONNECTIONS.entries()) {
    const times = [];
    for (let round = 0; round < ROUNDS; round++) times.push(await secondsToFirstFrame(connection));
    const median = times.sort((a, b) => a - b)[ROUNDS >> 1];
    peers[place] ??= median;
    cells.push(`${median.toFixed(2)} (${(median / peers[place]).toFixed(2)})`);
  }
  console.log(`| ${name} | ${cells.join(" | ")} |`);
}
await browser.close();
server.close();

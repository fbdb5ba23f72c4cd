// What a player downloads, gzipped file by file as a server would.

import { execFileSync } from "node:child_process";
import { readFileSync, readdirSync } from "node:fs";
import { dirname, join } from "node:path";
import { gzipSync } from "node:zlib";
import { buildForWeb } from "./build.js";

/**
 * @param {string} name
 * @param {string[]} files
 */
function report(name, files) {
  const bytes = files.reduce((sum, file) => sum + gzipSync(readFileSync(file), { level: 9 }).length, 0);
  console.log(`| ${name} | ${Math.round(bytes / 1000)} |`);
}

console.log("| Download, gzipped | kB |\n|---|---|");
const games = [
  ["Asteroids", "--package=asteroids"],
  ["the platformer", "--package=platformer"],
  ["the RPG", "--package=rpg"],
  ["an empty game", "--package=web-benches", "--bin=web-empty"],
  ["a line of text", "--package=web-benches", "--bin=web-greeting"],
  ["the same, with the feature `translation`", "--package=web-benches", "--bin=web-greeting", "--features=translation"],
];
for (const [name, ...options] of games) {
  const folder = buildForWeb(...options);
  report(name, readdirSync(folder).filter((file) => !file.endsWith(".txt")).map((file) => join(folder, file)));
}

const peer = { cwd: "empty-macroquad", encoding: /** @type {const} */ ("utf8"), maxBuffer: 1 << 26 };
execFileSync("cargo", ["build", "--quiet", "--release", "--target=wasm32-unknown-unknown"], peer);
/** @type {{ packages: { name: string, manifest_path: string }[], target_directory: string }} */
const metadata = JSON.parse(execFileSync("cargo", ["metadata", "--quiet", "--format-version=1"], peer));
const scripts = metadata.packages.filter(({ name }) => name === "macroquad").map((it) => join(dirname(it.manifest_path), "js/mq_js_bundle.js"));
report("an empty macroquad game", [join(metadata.target_directory, "wasm32-unknown-unknown/release/empty-macroquad.wasm"), ...scripts]);

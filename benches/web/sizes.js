// What a player downloads, gzipped file by file as a server would.

import { execFileSync } from "node:child_process";
import { readFileSync, readdirSync } from "node:fs";
import { dirname, join } from "node:path";
import { gzipSync } from "node:zlib";
import { buildForWeb } from "./build.js";

/** @param {string[]} files */
function kilobytes(files) {
  return Math.round(files.reduce((sum, file) => sum + gzipSync(readFileSync(file), { level: 9 }).length, 0) / 1000);
}

console.log("| Download, gzipped | kB | Of that, the program |\n|---|---|---|");
const games = [
  ["a game that draws a shape", "--package=web-benches", "--bin=web-circle"],
  ["the README's game", "--package=web-benches", "--bin=web-chase"],
  ["Asteroids", "--package=asteroids"],
  ["the RPG", "--package=rpg"],
];
for (const [name, ...options] of games) {
  const folder = buildForWeb(...options);
  /** @type {{ program: string, parts: { name: string, when: string }[] }} */
  const { program, parts } = JSON.parse(readFileSync(join(folder, "game.json"), "utf8"));
  const unneeded = parts.filter((part) => part.when === "if needed").map((part) => part.name);
  const files = readdirSync(folder).filter((file) => !/\.(txt|png)$/.test(file) && !unneeded.includes(file));
  console.log(`| ${name} | ${kilobytes(files.map((file) => join(folder, file)))} | ${kilobytes([join(folder, program)])} |`);
}

const peer = { cwd: "empty-macroquad", encoding: /** @type {const} */ ("utf8"), maxBuffer: 1 << 26 };
execFileSync("cargo", ["build", "--quiet", "--release", "--target=wasm32-unknown-unknown"], peer);
/** @type {{ packages: { name: string, manifest_path: string }[], target_directory: string }} */
const metadata = JSON.parse(execFileSync("cargo", ["metadata", "--quiet", "--format-version=1"], peer));
const scripts = metadata.packages.filter(({ name }) => name === "macroquad").map((it) => join(dirname(it.manifest_path), "js/mq_js_bundle.js"));
const program = join(metadata.target_directory, "wasm32-unknown-unknown/release/empty-macroquad.wasm");
console.log(`| an empty macroquad game | ${kilobytes([program, ...scripts])} | ${kilobytes([program])} |`);

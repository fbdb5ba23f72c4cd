import { execFileSync } from "node:child_process";

/**
 * Builds a game as its author would, and gives its folder.
 * @param {...string} options
 */
export function buildForWeb(...options) {
  const tool = ["run", "--quiet", "--package", "cargo-engine", "--", "web", "--quiet", ...options];
  return execFileSync("cargo", tool, { encoding: "utf8", stdio: ["ignore", "pipe", "inherit"] }).trim();
}

// Loads a rig into DragonBones' own runtime, with Pixi's objects and no pixels.

import { readFileSync } from "node:fs";

globalThis.navigator ??= { userAgent: "" };
globalThis.requestAnimationFrame ??= () => 0;
globalThis.cancelAnimationFrame ??= () => {};
const { Texture, TextureSource } = await import("pixi.js");
const { PixiFactory } = await import("pixi-dragonbones-runtime");

export const readJson = (path) => JSON.parse(readFileSync(path, "utf8"));

/** Gives a function that builds an armature by its name. */
export function load(skeleton, atlas) {
  const factory = new PixiFactory();
  factory.parseDragonBonesData(skeleton);
  const source = new TextureSource({ width: atlas.width ?? 1024, height: atlas.height ?? 1024 });
  factory.parseTextureAtlasData(atlas, new Texture({ source }), skeleton.name);
  return (name) => factory.buildArmature(name, skeleton.name);
}

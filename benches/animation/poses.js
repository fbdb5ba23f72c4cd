// Writes NAME_poses.json beside each NAME_ske.json that it is given, or into the folder after --to: the reference
// runtime's bones and pieces, at several times of each animation.

import { writeFileSync } from "node:fs";
import { basename, dirname, join } from "node:path";
import { parseArgs } from "node:util";
import { load, readJson } from "./runtime.js";

// In lengths of the animation. The last ones are in a later round, or past the end.
const TIMES = [0.013, 0.171, 0.337, 0.509, 0.683, 0.851, 0.993, 1.277, 2.611];

const rounded = (numbers) => Array.from(numbers, (number) => Number(number.toFixed(4)));

// The layer for Pixi leaves out the deformation of a mesh that has no weights, and keeps a slot's old matrix after a
// weighted one. So those two are taken from the runtime's core.
function pieceOf(slot) {
  slot._updateGlobalTransformMatrix(false);
  const { a, b, c, d, tx, ty } = slot.globalTransformMatrix;
  const place = (x, y) => [a * x + c * y + tx, b * x + d * y + ty];
  const geometry = slot._geometryData;
  let points;
  if (geometry?.weight) {
    points = slot.display.vertices;
  } else if (geometry) {
    const [count, , start] = geometry.data.intArray.subarray(geometry.offset);
    const number = (index) => geometry.data.floatArray[(start & 0xffff) + index] + (slot._displayFrame.deformVertices[index] ?? 0);
    points = Array.from({ length: count }, (_, point) => place(number(2 * point), number(2 * point + 1))).flat();
  } else {
    const { width, height } = slot._textureData.region;
    points = [[0, 0], [width, 0], [width, height], [0, height]].flatMap(([x, y]) => place(x - slot._pivotX, y - slot._pivotY));
  }
  const { redMultiplier, greenMultiplier, blueMultiplier, alphaMultiplier } = slot._colorTransform;
  return [slot.name, rounded([redMultiplier, greenMultiplier, blueMultiplier, alphaMultiplier]), rounded(points)];
}

function poseOf(armature, animation, seconds) {
  armature.animation.play(animation);
  armature.advanceTime(seconds);
  const bones = armature.getBones().map((bone) => {
    const { a, b, c, d, tx, ty } = bone.globalTransformMatrix;
    return [bone.name, rounded([a, b, c, d, tx, ty])];
  });
  const pieces = armature.getSlots().filter((slot) => slot._textureData).map(pieceOf);
  return { bones: Object.fromEntries(bones), pieces };
}

const { values, positionals } = parseArgs({ options: { to: { type: "string" } }, allowPositionals: true });
for (const path of positionals) {
  const skeleton = readJson(path);
  // The engine has no armatures inside armatures, so both leave those out. No animation may change to another.
  for (const armature of skeleton.armature) {
    for (const slot of armature.skin?.flatMap((skin) => skin.slot ?? []) ?? []) {
      slot.display = slot.display?.map((display) => (display?.type === "armature" ? null : display));
    }
    for (const animation of armature.animation ?? []) {
      animation.fadeInTime = 0;
      animation.frame?.forEach((frame) => delete frame.action);
    }
  }
  const text = JSON.stringify(skeleton);
  const build = load(skeleton, readJson(path.replace("_ske.json", "_tex.json")));
  const poses = skeleton.armature.flatMap(({ name: armature, animation: animations = [], frameRate }) =>
    animations.flatMap(({ name: animation, duration = 0 }) =>
      TIMES.slice(0, duration ? undefined : 1).map((share) => {
        const seconds = Number(((share * duration) / (frameRate || skeleton.frameRate) + 0.0007).toFixed(6));
        return { armature, animation, seconds, ...poseOf(build(armature), animation, seconds) };
      }),
    ),
  );
  const name = join(values.to ?? dirname(path), basename(path, "_ske.json"));
  writeFileSync(`${name}_poses.json`, `[\n${poses.map((pose) => JSON.stringify(pose)).join(",\n")}\n]\n`);
  if (!values.to) writeFileSync(`${name}_flat.json`, text);
}
process.exit();

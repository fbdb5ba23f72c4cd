// Prints the median time in which the reference runtime poses 500 skeletons: node skeletons.js RIG ANIMATION

import { load, readJson } from "./runtime.js";

const [path, animation] = process.argv.slice(2);
const skeleton = readJson(path);
const name = skeleton.armature[0].name;
const build = load(skeleton, readJson(path.replace("_ske.json", "_tex.json")));
const crowd = Array.from({ length: 500 }, (_, number) => {
  const armature = build(name);
  armature.animation.play(animation);
  armature.advanceTime(0.007 * number);
  return armature;
});
const time = () => {
  const start = performance.now();
  crowd.forEach((armature) => armature.advanceTime(1 / 60));
  return (performance.now() - start) * 1000;
};
// The first rounds are for the compiler.
const times = Array.from({ length: 301 }, time).slice(200).sort((one, other) => one - other);
console.log(`${times[50].toFixed(2).padStart(9)} µs         the reference`);
process.exit();

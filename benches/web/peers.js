// The scenes in Pixi.js and Phaser, each by its fastest way to draw sprites that a script moves. It repeats ../scene.

const [WIDTH, HEIGHT, CLEAR] = [1280, 720, 0x181c28];
const [RIGHT, BOTTOM] = [WIDTH - 16, HEIGHT - 16];
const PALETTE = [[240, 80, 60], [80, 220, 100], [70, 130, 250], [250, 210, 60]];

/** The four sprites, side by side. */
function sheet() {
  const texels = Array.from({ length: 64 * 16 }, (_, at) => {
    const [x, y] = [at % 16, at >> 6];
    const distance = (2 * x - 15) ** 2 + (2 * y - 15) ** 2;
    return [...PALETTE[(at >> 4) % 4].map((part) => (y < 8 ? part : part >> 1)), distance <= 100 ? 255 : distance <= 256 ? 128 : 0];
  });
  const canvas = Object.assign(document.createElement("canvas"), { width: 64, height: 16 });
  canvas.getContext("2d")?.putImageData(new ImageData(new Uint8ClampedArray(texels.flat()), 64), 0, 0);
  return canvas;
}

/**
 * @template {{ x: number, y: number }} Sprite
 * @param {number} count
 * @param {(index: number) => Sprite} create
 * @returns {() => void} What moves them all.
 */
function scatter(count, create) {
  let state = 12345;
  const eighths = (/** @type {number} */ below) => ((state = (state * 48271) % 2147483647) % below) / 8;
  const speeds = new Float32Array(count * 2);
  const sprites = Array.from({ length: count }, (_, index) => {
    const sprite = Object.assign(create(index), { x: eighths(RIGHT * 8) + 1 / 16, y: eighths(BOTTOM * 8) + 1 / 16 });
    speeds.set([eighths(65) - 4, eighths(65) - 4], index * 2);
    return sprite;
  });
  return () => {
    for (let index = 0; index < count; index++) {
      const sprite = sprites[index];
      const x = sprite.x + speeds[2 * index];
      const y = sprite.y + speeds[2 * index + 1];
      if (x < 0 || x > RIGHT) speeds[2 * index] *= -1;
      else sprite.x = x;
      if (y < 0 || y > BOTTOM) speeds[2 * index + 1] *= -1;
      else sprite.y = y;
    }
  };
}

/** @type {Record<string, (spriteCount: number, textureCount: number) => Promise<void>>} */
export const peers = {
  /** What the browser itself takes for a frame that has a picture. */
  async "only clearing"() {
    const canvas = document.body.appendChild(Object.assign(document.createElement("canvas"), { width: WIDTH, height: HEIGHT }));
    const gl = canvas.getContext("webgl2", { alpha: false, antialias: false, depth: false });
    while (gl && (await new Promise(requestAnimationFrame))) gl.clear(gl.COLOR_BUFFER_BIT);
  },

  async "Pixi.js"(spriteCount, textureCount) {
    const { Application, Particle, ParticleContainer, Rectangle, Texture } = await import("pixi.js");
    const app = new Application();
    await app.init({ width: WIDTH, height: HEIGHT, background: CLEAR, antialias: false, preference: "webgl" });
    document.body.append(app.canvas);
    const { source } = Texture.from(sheet());
    source.scaleMode = "nearest";
    const textures = PALETTE.map((_, index) => new Texture({ source, frame: new Rectangle(16 * index, 0, 16, 16) }));
    const container = app.stage.addChild(new ParticleContainer({ dynamicProperties: { position: true } }));
    app.ticker.add(scatter(spriteCount, (index) => container.addParticle(new Particle(textures[index % textureCount]))));
  },

  async Phaser(spriteCount, textureCount) {
    const { Game, WEBGL } = await import("phaser");
    let move = () => {};
    /** @this {Phaser.Scene} */
    function create() {
      const texture = this.textures.addCanvas("sheet", sheet());
      PALETTE.forEach((_, index) => texture?.add(`sprite ${index}`, 0, 16 * index, 0, 16, 16));
      const blitter = this.add.blitter(0, 0, "sheet");
      move = scatter(spriteCount, (index) => blitter.create(0, 0, `sprite ${index % textureCount}`));
    }
    const looks = { width: WIDTH, height: HEIGHT, backgroundColor: CLEAR, antialias: false, antialiasGL: false };
    new Game({ type: WEBGL, ...looks, banner: false, audio: { noAudio: true }, scene: { create, update: () => move() } });
  },
};

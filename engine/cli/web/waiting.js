// The program imports this as it is, with no function of wasm-bindgen's in between.
export const waitForFile = /** @type {any} */ (globalThis).enginePage.waitForFile;

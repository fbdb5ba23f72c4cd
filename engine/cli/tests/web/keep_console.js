// WebDriver cannot read the console, so the page keeps what goes there.
globalThis.consoleLines = [];
globalThis.requestRealFrame = requestAnimationFrame.bind(window);
for (const kind of ["log", "warn", "error"]) console[kind] = (text) => consoleLines.push([kind, String(text)]);
addEventListener("error", (event) => console.error(event.message ?? `${event.target.outerHTML} did not load`), true);
addEventListener("unhandledrejection", (event) => console.error(event.reason));

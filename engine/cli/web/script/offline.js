// Keeps one whole build in the browser's cache, from which offline-worker.js serves it when there is no network.

/** A larger game is kept only once it is installed, since it shares the site's room with the saves. */
const MOST_BYTES_KEPT_UNASKED = 100 << 20;

/** @param {Manifest} manifest */
function isWantedOffline(manifest) {
  const link = /** @type {HTMLLinkElement | null} */ (document.querySelector("link[rel=manifest]"));
  const isApp = top === self && link?.href === new URL("app.webmanifest", folder).href;
  const bytes = parts.reduce((sum, part) => sum + part.size, manifest.programBytes);
  const isInstalled = !matchMedia("(display-mode: browser)").matches && !document.fullscreenElement;
  return isApp && "serviceWorker" in navigator && (isInstalled || bytes <= MOST_BYTES_KEPT_UNASKED);
}

/**
 * A cache counts once it has game.json, which goes in last. Until then the worker serves the build before it.
 * @param {Manifest} manifest
 * @param {Uint8Array<ArrayBuffer>} program
 */
async function keepForOffline(manifest, program) {
  await navigator.serviceWorker.register(new URL("offline-worker.js", folder));
  const prefix = `engine ${folder.pathname} `;
  const name = prefix + manifest.version;
  const cache = await caches.open(name);
  const address = (/** @type {string} */ file) => new URL(file.split("/").map(encodeURIComponent).join("/"), folder);
  if (!(await cache.match(address("game.json")))) {
    await cache.put(address(manifest.program), new Response(program));
    for (const part of parts) {
      await fetchPart(part);
      await cache.put(address(part.name), new Response(part.bytes));
    }
    // The worker leaves these requests alone, so none is answered from an older build.
    const fetchAfresh = (/** @type {string} */ file) => request(address(file).href, { cache: "no-store" });
    for (const file of manifest.others) {
      const response = await fetchAfresh(file);
      // A browser refuses to open a page from a response that was redirected.
      await cache.put(address(file), new Response(await response.blob(), { headers: { "Content-Type": response.headers.get("Content-Type") ?? "" } }));
    }
    const latest = await fetchAfresh("game.json");
    if ((await latest.clone().json()).version !== manifest.version) return void (await caches.delete(name));
    await cache.put(address("game.json"), latest);
  }
  for (const other of await caches.keys()) if (other.startsWith(prefix) && other !== name) await caches.delete(other);
}

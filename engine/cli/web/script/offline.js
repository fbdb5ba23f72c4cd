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

/** In a page's address, it has the worker serve the kept build. */
const KEPT = "engine-kept";
const keptButton = button("Play the version that you have", () => {
  const address = new URL(location.href);
  address.searchParams.set(KEPT, "1");
  location.replace(address);
});

/** For when an update does not arrive. */
async function offerKeptBuild() {
  // A sandboxed frame throws at the mere mention of a worker.
  if (top !== self || !navigator.serviceWorker?.controller) return;
  if (await caches.match(new URL("game.json", folder))) cover.firstElementChild?.append(keptButton);
}

/** So that the next start tries the update again. */
function forgetKeptChoice() {
  const address = new URL(location.href);
  if (!address.searchParams.has(KEPT)) return;
  address.searchParams.delete(KEPT);
  history.replaceState(history.state, "", address);
}

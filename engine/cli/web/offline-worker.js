// A service worker. It asks the network first, so an update comes with the next start, and otherwise serves the last
// build that the page has kept whole.
"use strict";

/** After this many milliseconds with no answer, the kept file is used. */
const PATIENCE = 4000;
/** Their names come from their contents, so they are the same in every build that has them. */
const NAMED_BY_CONTENTS = /\/(part|program)-[0-9a-f]{16}\.\w+$/;
const folder = new URL(".", location.href);

/** @param {URL} url */
async function keptCopy(url) {
  const address = url.origin + url.pathname.replace(/\/$/, "/index.html");
  const names = (await caches.keys()).filter((name) => name.startsWith(`engine ${folder.pathname} `));
  for (const cacheName of names.reverse()) {
    if (await caches.match(new URL("game.json", folder), { cacheName })) return caches.match(address, { cacheName });
  }
}

/** @param {Request} request */
async function answer(request) {
  const url = new URL(request.url);
  const kept = await keptCopy(url).catch(() => undefined);
  if (!kept) return fetch(request);
  if (NAMED_BY_CONTENTS.test(url.pathname)) return kept;
  const fresh = fetch(request).then((response) => (response.status < 500 ? response : kept));
  const late = new Promise((resolve) => setTimeout(resolve, PATIENCE, kept));
  return Promise.race([fresh.catch(() => kept), late]);
}

addEventListener("install", () => skipWaiting());
addEventListener("fetch", (event) => {
  const { method, url, cache, headers } = event.request;
  if (method === "GET" && url.startsWith(folder.href) && cache !== "no-store" && !headers.has("Range")) {
    event.respondWith(answer(event.request));
  }
});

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

/** The pages that the network has let down. They get the rest of the kept build too, with no more waiting. */
const offlinePages = new Set();

/** @param {FetchEvent} event */
async function answer({ request, clientId, resultingClientId }) {
  const url = new URL(request.url);
  const page = resultingClientId || clientId;
  const kept = await keptCopy(url).catch(() => undefined);
  if (!kept) return fetch(request);
  if (url.searchParams.has("engine-kept")) offlinePages.add(page);
  if (NAMED_BY_CONTENTS.test(url.pathname) || offlinePages.has(page)) return kept;
  const late = new Promise((resolve) => setTimeout(resolve, PATIENCE));
  const fresh = await Promise.race([fetch(request).catch(() => {}), late]);
  if (fresh && fresh.status < 500) return fresh;
  offlinePages.add(page);
  return kept;
}

addEventListener("install", () => skipWaiting());
addEventListener("fetch", (event) => {
  const { method, url, cache, headers } = event.request;
  if (method === "GET" && url.startsWith(folder.href) && cache !== "no-store" && !headers.has("Range")) {
    event.respondWith(answer(event));
  }
});

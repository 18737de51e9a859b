// The scorer's service worker, which lets its pages open with no signal. It keeps no answer that needs a key.

const CACHE = "lanterloo-$edition";
const FILES = $files;
const PRESETS = "/v1/rulesets";
const [NEW_EVENING, ANY_EVENING] = ["/score", "/score/any"];
const PATIENCE = 3000;

addEventListener("install", (event) => {
  const wanted = [...FILES, PRESETS, NEW_EVENING, ANY_EVENING];
  event.waitUntil(caches.open(CACHE).then((cache) => cache.addAll(wanted)).then(() => skipWaiting()));
});

addEventListener("activate", (event) => event.waitUntil(takeOver()));

async function takeOver() {
  for (const name of await caches.keys()) if (name.startsWith("lanterloo-") && name !== CACHE) await caches.delete(name);
  await clients.claim();
}

addEventListener("fetch", (event) => {
  const { request } = event;
  const { pathname } = new URL(request.url);
  if (request.mode === "navigate") event.respondWith(freshOrKept(request, /^\/score\/./.test(pathname) ? ANY_EVENING : NEW_EVENING));
  else if (pathname === PRESETS) event.respondWith(freshOrKept(request, PRESETS));
  else if (FILES.includes(pathname)) event.respondWith(caches.match(pathname).then((kept) => kept ?? fetch(request)));
});

/** A weak signal is as bad as none, and so is a proxy's error while the server restarts. */
async function freshOrKept(request, path) {
  const timeUp = new Promise((resolve) => setTimeout(resolve, PATIENCE));
  const fresh = await Promise.race([fetch(request).catch(() => null), timeUp]);
  return fresh?.ok ? fresh : ((await caches.match(path, { ignoreVary: true })) ?? fresh);
}

// Keeps one version of the site for use offline. A new version is fetched whole in the background, and takes over only
// once every tab of the old one is closed.

const VERSION = "@VERSION@";
const FILES = "@FILES@".split(" ").map((file) => `${VERSION}/${file}`);

const worker = /** @type {ServiceWorkerGlobalScope} */ (/** @type {unknown} */ (self));
const { scope } = worker.registration;
// Other sites may share the host, and so its caches.
const CACHE = `${scope} ${VERSION}`;

worker.addEventListener("install", (event) => {
  event.waitUntil(caches.open(CACHE).then((cache) => cache.addAll([...FILES, "manifest.json"])));
});

worker.addEventListener("activate", (event) => {
  event.waitUntil(deleteOtherVersions().then(() => worker.clients.claim()));
});

worker.addEventListener("fetch", (event) => {
  event.respondWith(answer(event.request));
});

async function deleteOtherVersions() {
  const others = (await caches.keys()).filter((name) => name.startsWith(`${scope} `) && name !== CACHE);
  await Promise.all(others.map((name) => caches.delete(name)));
}

/** @param {Request} request */
async function answer(request) {
  const isPage = [scope, `${scope}index.html`].includes(request.url.replace(/[?#].*/, ""));
  const kept = await caches.match(isPage ? `${VERSION}/index.html` : request, { cacheName: CACHE, ignoreVary: true });
  // A copy, because a server may have redirected the original, and a page's address must stay as it is.
  return kept ? new Response(kept.body, kept) : fetch(request);
}

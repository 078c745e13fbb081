/**
 * The service worker, which keeps the whole site for use with no network.
 *
 * A page comes from the network whenever that answers promptly, so a reader is never held to an old
 * course. All that a page loads has a hash in its name, so two versions cannot mix in one page.
 */
import { PrecacheController, type PrecacheEntry } from "workbox-precaching";
import { cacheName, downloadLock } from "./names";

// From build/sitegen/offline.py.
declare const FILES: PrecacheEntry[];
declare const VERSION: string;

/** The parts that we use of a service worker's own types, which clash with a page's. */
interface WorkerEvent extends Event {
  request: Request;
  source: { postMessage(message: unknown): void };
  data: { version: string };
  waitUntil(work: Promise<unknown>): void;
  respondWith(response: Promise<Response>): void;
}
declare const self: {
  registration: ServiceWorkerRegistration;
  clients: { claim(): Promise<void>; matchAll(options: object): Promise<{ url: string }[]> };
  skipWaiting(): Promise<void>;
  addEventListener(type: string, listener: (event: WorkerEvent) => void): void;
};

const PATIENCE_MS = 1500; // for a page from the network, before its stored copy is shown

const site = self.registration.scope;
const arriving = new Map<string, Response>(); // a page that asks for one of these shares its download
const store = new PrecacheController({
  cacheName: cacheName(site),
  plugins: [
    {
      // A page that is downloading Python has the connection to itself.
      handlerWillStart: () => navigator.locks.request(downloadLock(site), () => undefined),
      async fetchDidSucceed({ request, response }) {
        if (response.ok) arriving.set(request.url, response.clone());
        return response;
      },
      handlerDidComplete: async ({ request }) => void arriving.delete(request.url),
    },
  ],
});
store.addToCacheList(FILES);
let storing: Promise<unknown> | undefined;

// The first version takes charge at once, and stores the site when a page asks. A later version
// takes over only when it is whole. Open pages keep working, since their files are not yet deleted.
self.addEventListener("install", (event) => {
  const stored = self.registration.active ? storeAll() : Promise.resolve();
  event.waitUntil(stored.then(() => self.skipWaiting()));
});
self.addEventListener("activate", (event) => event.waitUntil(self.clients.claim()));

self.addEventListener("message", (event) => event.waitUntil(answer(event)));

self.addEventListener("fetch", (event) => {
  const { request } = event;
  if (request.method !== "GET" || !request.url.startsWith(site)) return;
  const path = request.url.split(/[?#]/)[0];
  const file = path.endsWith("/") ? `${path}index.html` : path;
  const key = store.getCacheKeyForURL(file);
  if (key && key !== file) event.respondWith(fromNetworkFirst(request, file));
  else if (file.startsWith(`${site}assets/`)) event.respondWith(fromStoreFirst(request));
  else if (store.getCacheKeyForURL(`${path}/index.html`)) {
    event.respondWith(Promise.resolve(Response.redirect(request.url.replace(path, `${path}/`))));
  }
});

async function fromNetworkFirst(request: Request, file: string): Promise<Response> {
  const fresh = fetch(request, { cache: "no-cache" });
  const prompt = await Promise.race([
    fresh.catch(() => undefined),
    new Promise<undefined>((resolve) => setTimeout(resolve, PATIENCE_MS)),
  ]);
  if (prompt && prompt.status < 500) return prompt;
  return (await store.matchPrecache(file)) ?? fresh;
}

/** This also finds an older version's files, for a page that was open when the site changed. */
async function fromStoreFirst(request: Request): Promise<Response> {
  const shared = arriving.get(request.url)?.clone();
  return (
    shared ?? (await caches.match(request.url, { cacheName: cacheName(site) })) ?? fetch(request)
  );
}

/** Fetch whichever files are not stored yet. */
function storeAll(): Promise<unknown> {
  const asInstall = { type: "install", waitUntil: () => undefined }; // Workbox stores only then
  storing ??= store.install(asInstall).finally(() => {
    storing = undefined;
  });
  return storing;
}

async function answer(event: WorkerEvent): Promise<void> {
  const stored = await storeAll().then(
    () => true,
    () => false,
  );
  const windows = await self.clients.matchAll({ type: "window", includeUncontrolled: true });
  const alone = windows.filter(({ url }) => url.startsWith(site)).length === 1;
  const { installing, waiting } = self.registration;
  if (stored && alone && event.data.version === VERSION && !installing && !waiting) {
    await store.activate(event); // deletes the files of older versions
  }
  event.source.postMessage({ version: VERSION, stored });
}

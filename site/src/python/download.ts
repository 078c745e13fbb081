/** Fetch the runtime, and keep it. The first worker does this for all of them. */
import { cacheName, downloadLock } from "../offline/names";
import { GONE, type Parts, type Runtime, refusal } from "./protocol";

/** Each part, unzipped. `onProgress` gets the share that has arrived, from 0 to 1. */
export async function downloadRuntime(
  { parts }: Runtime,
  site: string,
  onProgress: (share: number) => void,
): Promise<Parts> {
  // GitHub Pages gives every file a new date when it publishes, which empties the HTTP cache.
  // Our names are content hashes, so we keep the parts ourselves, where the browser lets us. The
  // service worker uses the same cache, and deletes the parts that a later version does not need.
  const cache = await openCache(site).catch(() => undefined);
  const total = Object.values(parts).reduce((sum, part) => sum + part.bytes, 0);
  const address = (url: string) => new URL(url, site).href;
  const storing: (Promise<void> | undefined)[] = [];
  let received = 0;

  async function get(url: string): Promise<ArrayBuffer> {
    const kept = await cache?.match(url).catch(() => undefined);
    const response = kept ?? (await fetch(url, { cache: "no-store", priority: "low" }));
    const copy = response.clone();
    // A part's name holds a hash of its contents, so it goes missing only when the site changes.
    if (response.status === 404) throw Object.assign(new Error(url), { name: GONE });
    if (!response.ok || !response.body) throw new Error(`the server answered ${response.status}`);
    const counter = new TransformStream({
      transform(chunk, next) {
        received += chunk.byteLength;
        onProgress(received / total);
        next.enqueue(chunk);
      },
    });
    const unzipped = response.body
      .pipeThrough(counter)
      .pipeThrough(new DecompressionStream("gzip"));
    try {
      // Unzipping checks a checksum, so a damaged part is never kept.
      const bytes = await new Response(unzipped).arrayBuffer();
      if (!kept) storing.push(cache?.put(url, copy).catch(() => undefined));
      return bytes;
    } catch (error) {
      await cache?.delete(url);
      throw error;
    }
  }

  const files = Promise.all(
    Object.entries(parts).map(async ([name, { url }]) => [name, await get(address(url))]),
  );
  // The service worker waits until the parts are stored, so as not to fetch them too. Python need not.
  const stored = files.then(() => Promise.all(storing)).catch(() => undefined);
  if (cache) void navigator.locks.request(downloadLock(site), { mode: "shared" }, () => stored);
  try {
    return Object.fromEntries(await files);
  } catch (error) {
    const { name, message } = error as Error;
    if (name === GONE) throw error;
    const cause = name === "Error" ? message : "the connection broke or the file was damaged";
    throw refusal(`Python could not be downloaded: ${cause}. Check your connection.`);
  }
}

async function openCache(site: string): Promise<Cache> {
  return caches.open(cacheName(site));
}

/** Fetch the runtime, and keep it. The first worker does this for all of them. */
import { GONE, type Parts, type Runtime, refusal } from "./protocol";

/** Each part, unzipped. `onProgress` gets the share that has arrived, from 0 to 1. */
export async function downloadRuntime(
  { parts }: Runtime,
  site: string,
  onProgress: (share: number) => void,
): Promise<Parts> {
  // GitHub Pages gives every file a new date when it publishes, which empties the HTTP cache.
  // Our names are content hashes, so we keep the parts ourselves, where the browser lets us.
  const cache = await openCache(site).catch(() => undefined);
  const total = Object.values(parts).reduce((sum, part) => sum + part.bytes, 0);
  const address = (url: string) => new URL(url, site).href;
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
      if (!kept) cache?.put(url, copy).catch(() => undefined); // Python need not wait for this
      return bytes;
    } catch (error) {
      await cache?.delete(url);
      throw error;
    }
  }

  try {
    const files = await Promise.all(
      Object.entries(parts).map(async ([name, { url }]) => [name, await get(address(url))]),
    );
    const wanted = new Set(Object.values(parts).map(({ url }) => address(url)));
    cache?.keys().then(
      (all) => Promise.all(all.map((old) => wanted.has(old.url) || cache.delete(old))),
      () => undefined,
    );
    return Object.fromEntries(files);
  } catch (error) {
    const { name, message } = error as Error;
    if (name === GONE) throw error;
    const cause = name === "Error" ? message : "the connection broke or the file was damaged";
    throw refusal(`Python could not be downloaded: ${cause}. Check your connection.`);
  }
}

async function openCache(site: string): Promise<Cache> {
  return caches.open(`many-fits ${site}`); // one host may carry several courses
}

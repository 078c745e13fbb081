/** Fetch the runtime once for all workers, and keep it. */
import { siteUrl } from "../base/page";
import type { Runtime } from "./protocol";

const STALL_SECONDS = 30;

/** Each part, unzipped. `onProgress` gets the share that has arrived, from 0 to 1. */
export async function downloadRuntime(
  { parts }: Runtime,
  onProgress: (share: number) => void,
): Promise<Record<string, Blob>> {
  // GitHub Pages gives every file a new date when it publishes, which empties the HTTP cache.
  // Our names are content hashes, so we keep the parts ourselves, where the browser lets us.
  const cache = await openCache().catch(() => undefined);
  const total = Object.values(parts).reduce((sum, part) => sum + part.bytes, 0);
  const stop = new AbortController();
  let received = 0;
  let timer = 0;

  function arrived(bytes: number): void {
    received += bytes;
    onProgress(received / total);
    clearTimeout(timer);
    const stalled = new Error(`nothing arrived for ${STALL_SECONDS} seconds`);
    timer = window.setTimeout(() => stop.abort(stalled), STALL_SECONDS * 1000);
  }

  async function get(url: string, bytes: number): Promise<Blob> {
    const kept = await cache?.match(url).catch(() => undefined);
    if (kept) {
      arrived(bytes);
      return kept.blob();
    }
    const response = await fetch(url, { signal: stop.signal, cache: "no-store", priority: "low" });
    if (!response.ok || !response.body) throw new Error(`the server answered ${response.status}`);
    const counter = new TransformStream({
      transform(chunk, next) {
        arrived(chunk.byteLength);
        next.enqueue(chunk);
      },
    });
    // Unzipping checks a checksum, so a damaged download is never kept.
    const unzipped = response.body
      .pipeThrough(counter)
      .pipeThrough(new DecompressionStream("gzip"));
    const blob = await new Response(unzipped).blob();
    await cache?.put(url, new Response(blob)).catch(() => undefined);
    return blob;
  }

  try {
    arrived(0);
    const blobs = await Promise.all(
      Object.entries(parts).map(async ([name, { url, bytes }]) => [
        name,
        await get(siteUrl(url), bytes),
      ]),
    );
    const wanted = new Set(Object.values(parts).map(({ url }) => siteUrl(url)));
    for (const old of (await cache?.keys().catch(() => [])) ?? []) {
      if (!wanted.has(old.url)) void cache?.delete(old);
    }
    return Object.fromEntries(blobs);
  } catch (error) {
    const { name, message } = stop.signal.reason ?? error;
    stop.abort();
    const cause = name === "Error" ? message : "the connection broke or the file was damaged";
    throw new Error(`Python could not be downloaded: ${cause}. Check your connection.`);
  } finally {
    clearTimeout(timer);
  }
}

async function openCache(): Promise<Cache> {
  return caches.open(`many-fits ${siteUrl("")}`); // one host may carry several courses
}

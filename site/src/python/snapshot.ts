/**
 * Start Python from a copy of its memory, taken once pywasm had been imported. The first worker of
 * a first visit takes the copy. Other workers, and later visits, then skip most of the start.
 */
import type { PyodideAPI } from "pyodide";
import { boot } from "./boot";
import type { Parts, Runtime } from "./protocol";

/** Python, with pywasm.worker imported. Afterwards, `parts` has a snapshot. */
export async function startPython(parts: Parts): Promise<PyodideAPI> {
  if (parts.snapshot) {
    try {
      return await boot(parts, { _loadSnapshot: parts.snapshot });
    } catch (error) {
      console.warn("The stored copy of Python is unusable, so Python starts afresh.", error);
    }
  }
  const python = await boot(parts, { _makeSnapshot: true });
  python.pyimport("pywasm.worker").destroy();
  parts.snapshot = python.makeMemorySnapshot().buffer as ArrayBuffer;
  return python;
}

/** Where this browser keeps a site's snapshot, with the unzipped parts that it was made from. */
export class SnapshotStore {
  private readonly madeBy: string;
  private readonly cache: Promise<Cache>;

  constructor(
    private readonly runtime: Runtime,
    private readonly site: string,
  ) {
    // The memory depends on the runtime's files, on our script, and on what the browser supports.
    this.madeBy = encodeURIComponent(JSON.stringify([runtime, navigator.userAgent]));
    this.cache = (async () => caches.open(`many-fits snapshot ${site}`))();
  }

  /** Nothing, if any part is absent or out of date, or if the browser gives the page no storage. */
  read(): Promise<Parts | undefined> {
    const parts = [...Object.keys(this.runtime.parts), "snapshot"].map(async (name) => {
      const kept = await (await this.cache).match(this.site + name);
      if (kept?.headers.get("Made-By") !== this.madeBy) throw new Error(`${name} is not kept.`);
      return [name, await kept.arrayBuffer()];
    });
    return Promise.all(parts).then(Object.fromEntries, () => undefined);
  }

  write(parts: Parts): void {
    for (const [name, bytes] of Object.entries(parts)) {
      const copy = new Response(bytes, { headers: { "Made-By": this.madeBy } });
      this.cache.then((cache) => cache.put(this.site + name, copy)).catch(() => undefined);
    }
  }
}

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

/** Where this browser keeps a site's snapshot. It holds one, so a new one replaces the old. */
export class SnapshotStore {
  private readonly madeBy: string;
  private readonly cache: Promise<Cache>;

  constructor(
    runtime: Runtime,
    private readonly site: string,
  ) {
    // The memory depends on the runtime's files, on our script, and on what the browser supports.
    this.madeBy = encodeURIComponent(JSON.stringify([runtime, navigator.userAgent]));
    this.cache = (async () => caches.open(`many-fits snapshot ${site}`))();
  }

  /** Nothing, if there is none or the browser gives this page no storage. */
  read(): Promise<ArrayBuffer | undefined> {
    return this.cache
      .then((cache) => cache.match(this.site))
      .then((kept) =>
        kept?.headers.get("Made-By") === this.madeBy ? kept.arrayBuffer() : undefined,
      )
      .catch(() => undefined);
  }

  write(snapshot: ArrayBuffer): void {
    const copy = new Response(snapshot, { headers: { "Made-By": this.madeBy } });
    this.cache.then((cache) => cache.put(this.site, copy)).catch(() => undefined);
  }
}

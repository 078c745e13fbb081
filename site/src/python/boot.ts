/** Start Pyodide from the downloaded parts, with NumPy and pywasm ready to import. */
import { strFromU8, unzipSync } from "fflate";
import type { PyodideAPI } from "pyodide";
import type { Parts } from "./protocol";

const HOME = "/home/pyodide";

/** The parts that we use of Emscripten's module, before Python starts in it. */
interface Engine {
  FS: PyodideAPI["FS"];
  preloadedWasm: Record<string, unknown>;
  loadWebAssemblyModule(
    library: WebAssembly.Module,
    flags: object,
    name: string,
    scope: object,
  ): unknown;
  growMemory(bytes: number): void;
}

/** Pyodide's settings for memory snapshots. See snapshot.ts. */
interface Snapshots {
  _makeSnapshot?: boolean;
  _loadSnapshot?: ArrayBuffer;
}

function blobUrl(script: ArrayBuffer): string {
  return URL.createObjectURL(new Blob([script], { type: "text/javascript" }));
}

export async function boot(
  parts: Parts,
  snapshots: Snapshots = {},
  scriptUrl = blobUrl,
): Promise<PyodideAPI> {
  const bytes = (name: string) => new Uint8Array(parts[name]);
  // Pyodide fetches its own files. We already have them, so hand them over instead.
  globalThis.fetch = async (url) =>
    new Response(parts[String(url).split("/").pop() ?? ""], {
      headers: { "Content-Type": "application/wasm" },
    });

  // Pyodide's own unpackArchive runs in Python, and takes ten times as long.
  const numpy = unzipSync(bytes("numpy.zip"));
  const sources: Record<string, string> = JSON.parse(strFromU8(bytes("pywasm.json")));
  const compiling = Object.keys(numpy)
    .filter((name) => name.endsWith(".so"))
    .map(async (name) => ({ name, library: await WebAssembly.compile(numpy[name]) }));

  const [loader, factory] = await Promise.all(
    ["pyodide.mjs", "pyodide.asm.mjs"].map((name) => import(scriptUrl(parts[name]))),
  );
  const libraries = await Promise.all(compiling);

  function install(engine: Engine): void {
    for (const [name, content] of Object.entries({ ...numpy, ...sources })) {
      const path = `${HOME}/${name}`;
      engine.FS.mkdirTree(path.slice(0, path.lastIndexOf("/")));
      engine.FS.writeFile(path, name.endsWith(".so") ? "" : content); // a library is linked below
    }
    // Linked before Python starts, NumPy's libraries get the same addresses every time, so the
    // pointers to them in a snapshot hold.
    for (const { name, library } of libraries) {
      const exports = engine.loadWebAssemblyModule(library, { nodelete: true }, name, {});
      engine.preloadedWasm[`${HOME}/${name}`] = exports;
    }
    if (snapshots._loadSnapshot) engine.growMemory(snapshots._loadSnapshot.byteLength);
  }

  return loader.loadPyodide({
    indexURL: "parts:/",
    createPyodideModule: (settings: { preRun: unknown[] }) =>
      factory.default({ ...settings, preRun: [...settings.preRun, install] }),
    lockFileContents: strFromU8(bytes("pyodide-lock.json")),
    ...snapshots,
  });
}

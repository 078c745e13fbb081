/** Start Pyodide from the downloaded parts, with NumPy and pywasm ready to import. */
import { strFromU8, unzipSync } from "fflate";
import type { PyodideAPI } from "pyodide";
import type { Parts } from "./protocol";

export async function boot(parts: Parts): Promise<PyodideAPI> {
  const bytes = (name: string) => new Uint8Array(parts[name]);
  // Pyodide fetches its own files. We already have them, so hand them over instead.
  globalThis.fetch = async (url) =>
    new Response(parts[String(url).split("/").pop() ?? ""], {
      headers: { "Content-Type": "application/wasm" },
    });
  const [loader, engine] = await Promise.all(
    ["pyodide.mjs", "pyodide.asm.mjs"].map(
      (name) => import(URL.createObjectURL(new Blob([parts[name]], { type: "text/javascript" }))),
    ),
  );
  const python: PyodideAPI = await loader.loadPyodide({
    indexURL: "parts:/",
    createPyodideModule: engine.default,
    lockFileContents: strFromU8(bytes("pyodide-lock.json")),
  });

  // Pyodide's own unpackArchive runs in Python, and takes ten times as long.
  const files: Record<string, Uint8Array | string> = {
    ...unzipSync(bytes("numpy.zip")),
    ...JSON.parse(strFromU8(bytes("pywasm.json"))),
  };
  for (const [name, content] of Object.entries(files)) {
    const path = `${python.FS.cwd()}/${name}`;
    python.FS.mkdirTree(path.slice(0, path.lastIndexOf("/")));
    python.FS.writeFile(path, content);
  }
  return python;
}

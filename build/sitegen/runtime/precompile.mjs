// Runs precompile.py inside Pyodide, because only that Python can write its own bytecode.
import { readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { pathToFileURL } from "node:url";

const [pyodideFolder, wheel, out] = process.argv.slice(2);
const { loadPyodide } = await import(pathToFileURL(join(pyodideFolder, "pyodide.mjs")));
const python = await loadPyodide({ env: { PYTHONHASHSEED: "0" } });
python.unpackArchive(new Uint8Array(readFileSync(wheel)), "zip");
python.runPython(readFileSync(new URL("precompile.py", import.meta.url), "utf8"));
for (const name of ["python_stdlib.zip", "numpy.zip", "rest.zip"]) {
  writeFileSync(join(out, name), python.FS.readFile(name));
}

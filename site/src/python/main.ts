/** A worker: Pyodide, NumPy and pywasm. Only pool.ts talks to it. */
import { expose } from "comlink";
import type { PyodideAPI } from "pyodide";
import type { PyProxy } from "pyodide/ffi";
import { type Sample, score } from "../network/network";
import { downloadRuntime } from "./download";
import { type Dataset, type Frame, type Job, type Parts, refusal, type Snapshot } from "./protocol";

const PARTS = "parts:/";

let python: PyodideAPI;
let bridge: PyProxy;
let current: { job: Job; trainer: PyProxy; test: Sample } | undefined;

const api = {
  download: downloadRuntime,

  async start(parts: Parts): Promise<void> {
    const text = (name: string) => new TextDecoder().decode(parts[name]);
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
    python = await loader.loadPyodide({
      indexURL: PARTS,
      createPyodideModule: engine.default,
      lockFileContents: text("pyodide-lock.json"),
    });
    python.unpackArchive(parts["numpy.zip"], "zip");
    python.FS.mkdir("pywasm");
    const sources: Record<string, string> = JSON.parse(text("pywasm.json"));
    for (const [name, code] of Object.entries(sources)) python.FS.writeFile(`pywasm/${name}`, code);
    bridge = python.pyimport("pywasm.worker"); // this imports NumPy, so ready means ready
  },

  dataset(source: string): Dataset {
    const data = plain(() => bridge.describe(source));
    for (const name of ["train", "validation", "test"])
      data[name].points = floats(data[name].points);
    return data;
  },

  begin(source: string, job: Job): void {
    const { test } = api.dataset(source);
    const trainer = refusing(() => bridge.Job(source, JSON.stringify(job)));
    current?.trainer.destroy();
    current = { job, trainer, test };
  },

  advance(seconds: number): Snapshot[] {
    const { job, trainer, test } = begun();
    const { epoch, weights } = plain(() => trainer.advance(seconds));
    return job.widths.flatMap((neurons, row) =>
      job.seeds.map((seed, column) => {
        const own = floats(weights[row * job.seeds.length + column]);
        const orderSeed = job.orderSeeds[column];
        return { neurons, seed, orderSeed, epoch, weights: own, scores: score(own, test) };
      }),
    );
  },

  trace(epoch: number): Frame {
    const { weights, loss } = plain(() => begun().trainer.trace(epoch));
    return { epoch, weights: floats(weights), loss };
  },
};

export type WorkerApi = typeof api;
expose(api);

function begun() {
  if (!current) throw new Error("No job has begun.");
  return current;
}

/** A Python dict as an object. The proxy is destroyed here, so that none can leak. */
function plain(call: () => PyProxy) {
  const proxy = refusing(call);
  try {
    return proxy.toJs({ dict_converter: Object.fromEntries, create_pyproxies: false });
  } finally {
    proxy.destroy();
  }
}

/** pywasm's ValueErrors are written for the student: pass on the message without the traceback. */
function refusing(call: () => PyProxy): PyProxy {
  try {
    return call();
  } catch (error) {
    if (!(error instanceof python.ffi.PythonError && error.type === "ValueError")) throw error;
    throw refusal(error.message.replace(/^.*ValueError: /s, "").trim());
  }
}

function floats(bytes: Uint8Array): Float32Array {
  return new Float32Array(bytes.buffer, bytes.byteOffset, bytes.byteLength / 4);
}

/** A worker: Pyodide, NumPy and pywasm. Only pool.ts talks to it. */
import { expose, transfer } from "comlink";
import type { PyodideAPI } from "pyodide";
import type { PyProxy } from "pyodide/ffi";
import { score } from "../network/network";
import { downloadRuntime } from "./download";
import {
  BUG,
  type Dataset,
  type Frame,
  type Job,
  type Parts,
  type Runtime,
  refusal,
  type Snapshot,
  toJson,
} from "./protocol";
import { SnapshotStore, startPython } from "./snapshot";

let started: Promise<Parts> | undefined;
let python: PyodideAPI;
let bridge: PyProxy;
let current: { job: Job; trainer: PyProxy; data: Dataset } | undefined;

const api = {
  /** The first worker fetches the parts, and hands them on only once it is ready itself. */
  async download(runtime: Runtime, site: string, onProgress: (share: number) => void) {
    const store = new SnapshotStore(runtime, site);
    const parts = (await store.read()) ?? (await downloadRuntime(runtime, site, onProgress));
    const { snapshot } = parts;
    onProgress(1);
    started = start(parts).then(() => {
      if (parts.snapshot !== snapshot) store.write(parts);
      return transfer(parts, Object.values(parts));
    });
  },

  start: (parts?: Parts) => (parts ? start(parts) : started),

  dataset(source: string): Dataset {
    const data = plain(() => bridge.describe(source));
    for (const sample of [data.train, data.validation, data.test, data.hole]) {
      if (sample) sample.points = floats(sample.points);
    }
    return { hole: null, ...data };
  },

  call: (name: string, args: string): string => inPython(() => bridge.call(name, args)),

  begin(source: string, job: Job): void {
    const data = api.dataset(source);
    const trainer = inPython(() => bridge.Job(source, toJson(job)));
    current?.trainer.destroy();
    current = { job, trainer, data };
  },

  advance(seconds: number): Snapshot[] {
    const { job, trainer, data } = begun();
    const { epoch, weights } = plain(() => trainer.advance(seconds));
    return job.widths.flatMap((neurons, row) =>
      job.seeds.map((seed, column) => {
        const own = floats(weights[row * job.seeds.length + column]);
        const orderSeed = job.orderSeeds[column];
        const scores = score(own, data.test);
        const snapshot = { neurons, seed, orderSeed, epoch, weights: own, scores };
        if (epoch < job.epochs) return snapshot;
        return {
          ...snapshot,
          train: score(own, data.train),
          validation: score(own, data.validation),
        };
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

async function start(parts: Parts): Promise<undefined> {
  python = await startPython(parts);
  bridge = python.pyimport("pywasm.worker");
}

function begun() {
  if (!current) throw new Error("No job has begun.");
  return current;
}

/** A Python dict as an object. The proxy is destroyed here, so that none can leak. */
function plain(call: () => PyProxy) {
  const proxy = inPython(call);
  try {
    return proxy.toJs({ dict_converter: Object.fromEntries, create_pyproxies: false });
  } finally {
    proxy.destroy();
  }
}

/** Python's exceptions become refusals or bugs. A lack of memory goes on up, and ends the worker. */
function inPython<Result>(call: () => Result): Result {
  try {
    return call();
  } catch (error) {
    if (!(error instanceof python.ffi.PythonError) || error.type.endsWith("MemoryError"))
      throw error;
    // The ValueErrors that pywasm raises itself are written for the student. NumPy's are not.
    const lastFrame = error.message.slice(error.message.lastIndexOf('  File "'));
    if (error.type === "ValueError" && /^.*pywasm\/.*\n\s*raise /.test(lastFrame)) {
      throw refusal(error.message.replace(/^.*ValueError: /s, "").trim());
    }
    throw Object.assign(new Error(error.message), { name: BUG });
  }
}

function floats(bytes: Uint8Array): Float32Array {
  return new Float32Array(bytes.buffer, bytes.byteOffset, bytes.byteLength / 4);
}

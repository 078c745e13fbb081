/** A worker: Pyodide, NumPy and pywasm. Only pool.ts talks to it. */
import { expose, transfer } from "comlink";
import type { PyodideAPI } from "pyodide";
import type { PyProxy } from "pyodide/ffi";
import { type Sample, score } from "../network/network";
import { boot } from "./boot";
import { downloadRuntime } from "./download";
import {
  type Dataset,
  type Frame,
  type Job,
  type Parts,
  type Runtime,
  refusal,
  type Snapshot,
} from "./protocol";

let started: Promise<Parts> | undefined;
let python: PyodideAPI;
let bridge: PyProxy;
let current: { job: Job; trainer: PyProxy; test: Sample } | undefined;

const api = {
  /** The first worker fetches the parts, and hands them on only once it is ready itself. */
  async download(runtime: Runtime, site: string, onProgress: (share: number) => void) {
    const parts = await downloadRuntime(runtime, site, onProgress);
    started = start(parts).then(() => transfer(parts, Object.values(parts)));
  },

  start: (parts?: Parts) => (parts ? start(parts) : started),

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

async function start(parts: Parts): Promise<undefined> {
  python = await boot(parts);
  bridge = python.pyimport("pywasm.worker"); // this imports NumPy, so ready means ready
}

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

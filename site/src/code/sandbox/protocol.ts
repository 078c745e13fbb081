/**
 * What the page and a sandboxed worker say to each other. pywasm/editor/worker.py is the other end.
 * Students' code can forge any reply, so the page checks each one and shows it only as text.
 */
import * as v from "valibot";

const Packed = v.pipe(v.string(), v.base64());
const Share = v.pipe(v.number(), v.minValue(0), v.maxValue(1));
const Fit = v.object({ seed: v.number(), f1: Share, field: Packed }); // the field is 100 × 100
const Summary = v.object({
  name: v.string(),
  seeds: v.number(),
  mean: v.number(),
  spread: v.nullable(v.number()),
  good: Share,
});

export const RESULTS = {
  backdrop: v.object({ points: Packed, labels: Packed, truth: v.nullable(Packed) }),
  original: v.array(Fit),
  yours: Fit,
  check: v.string(),
  compare: v.object({
    a: Summary,
    b: Summary,
    good: Share,
    chance: v.object({ estimate: Share, low: Share, high: Share }),
    interval: v.string(),
    winner: v.nullable(v.picklist(["a", "b"])),
    verdict: v.string(),
    sentence: v.string(),
  }),
};

export const Fault = v.object({
  message: v.string(),
  line: v.nullish(v.number()),
  traceback: v.optional(v.string()),
  advice: v.optional(v.string()),
});

export type Call = keyof typeof RESULTS;
export type Result<Name extends Call> = v.InferOutput<(typeof RESULTS)[Name]>;
export type Fit = v.InferOutput<typeof Fit>;
export type Fault = v.InferOutput<typeof Fault>;

/** A worker is sent the runtime's parts, and then requests as JSON. It posts these. */
export type Message = { printed: string } | { reply: string } | { crashed: string };

/** The one writer of links to the lab. docs/lab.md lists the fields; lab/state/link.ts reads them. */
import type { Knot } from "../figures/square";
import { siteUrl } from "./page";

type Value = string | number | boolean | readonly (string | number)[] | null | undefined;

export interface LabFields {
  knots?: readonly Knot[];
  /** One network for each of `seeds`. The lab shows these as they are, without training them. */
  weights?: readonly Float32Array[];
  [name: string]: Value | readonly Knot[] | readonly Float32Array[];
}

/** A full address, such as …/lab/?knots=-10,0;10,2&neurons=3,8&run=1. Empty fields are left out. */
export function labUrl(fields: LabFields): string {
  return siteUrl(`lab/${labQuery(fields)}`);
}

export function labQuery({ knots, weights, ...rest }: LabFields): string {
  const fields = { knots: knots?.join(";"), ...rest, weights: weights?.map(weightsText) };
  const query = Object.entries(fields)
    .map(([name, value]) => [name, fieldText(value as Value)])
    .filter(([, text]) => text)
    .map(
      ([name, text]) =>
        `${name}=${encodeURIComponent(text).replace(/%2C|%3B|%3A|%3D/g, decodeURIComponent)}`,
    )
    .join("&");
  // An exercise that hides the seed must not give it away in the address bar.
  const secret = String(rest.hide).split(",").includes("seed");
  return secret ? `?sealed=${urlSafe(new TextEncoder().encode(query))}` : `?${query}`;
}

export function fieldText(value: Value): string {
  return String(typeof value === "boolean" ? Number(value) : (value ?? ""));
}

export function weightsText(weights: Float32Array): string {
  return urlSafe(weights);
}

/** Base64 with - and _ in place of + and /, and without padding. */
function urlSafe({ buffer, byteOffset, byteLength }: ArrayBufferView): string {
  const text = btoa(String.fromCharCode(...new Uint8Array(buffer, byteOffset, byteLength)));
  return text.replaceAll("+", "-").replaceAll("/", "_").replaceAll("=", "");
}

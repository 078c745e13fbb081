/** Arrays as base64, as build/sitegen/assets.py packs them. */
import type { Sample } from "./network";

export interface PackedSample {
  points: string;
  labels: string;
}

export function unpackFloats(text: string): Float32Array {
  return new Float32Array(unpackBytes(text).buffer);
}

export function packFloats(values: Float32Array): string {
  const bytes = new Uint8Array(values.buffer, values.byteOffset, values.byteLength);
  return btoa(String.fromCharCode(...bytes));
}

export function unpackSample({ points, labels }: PackedSample): Sample {
  return { points: unpackFloats(points), labels: unpackBytes(labels) };
}

function unpackBytes(text: string): Uint8Array {
  return Uint8Array.from(atob(text), (character) => character.charCodeAt(0));
}

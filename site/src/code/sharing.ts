/** Code that comes and goes in links and files. */
import { deflateSync, inflateSync, strToU8 } from "fflate";
import { whole } from "../base/numbers";
import { quoted } from "../base/quoted";
import { withoutRunner } from "./script";

const MOST_BYTES = 100_000;
const LIMIT = `The editor opens at most ${whole(MOST_BYTES)} bytes of code.`;
const FIELD = "#source="; // after the #, so that no server sees it or limits its length

export function hashOf(code: string): string {
  const bytes = deflateSync(strToU8(code), { level: 9 });
  const text = btoa(Array.from(bytes, (byte) => String.fromCharCode(byte)).join(""));
  return FIELD + text.replaceAll("+", "-").replaceAll("/", "_").replaceAll("=", "");
}

/** The code in an address's hash, if there is any. */
export function readHash(hash: string): string | undefined {
  if (!hash.startsWith(FIELD)) return undefined;
  let bytes: Uint8Array;
  try {
    const text = atob(hash.slice(FIELD.length).replaceAll("-", "+").replaceAll("_", "/"));
    const packed = Uint8Array.from(text.slice(0, MOST_BYTES), (letter) => letter.charCodeAt(0));
    bytes = inflateSync(packed);
  } catch {
    throw new Error("The code in this link is damaged. Perhaps only part of the link was copied.");
  }
  return decode(bytes, "The code in this link");
}

export async function readFile(file: File): Promise<string> {
  const bytes = await file.slice(0, MOST_BYTES + 1).arrayBuffer();
  return withoutRunner(decode(new Uint8Array(bytes), quoted(file.name)));
}

function decode(bytes: Uint8Array, name: string): string {
  if (bytes.length > MOST_BYTES) throw new Error(`${name} is too long. ${LIMIT}`);
  let text = "\0";
  try {
    text = new TextDecoder("utf-8", { fatal: true }).decode(bytes);
  } catch {
    // It is refused below.
  }
  if (text.includes("\0"))
    throw new Error(`${name} is not UTF-8 text. Save it as a UTF-8 .py file.`);
  if (!text.trim()) throw new Error(`${name} is empty.`);
  return text.replace(/\r\n?/g, "\n");
}

/**
 * The reader's edits to one file, kept in the browser.
 *
 * Each visit writes a version of its own and deletes none, so no tab can undo another's work.
 * A tab also remembers the text that it showed, which is what a reload brings back.
 */
import { signal } from "@preact/signals";
import * as v from "valibot";
import type { Doc } from "./config";

const FORMAT = { format: "many-fits-code", version: 1 } as const;
const Version = v.object({
  format: v.literal(FORMAT.format),
  version: v.literal(FORMAT.version),
  code: v.string(),
  savedAt: v.number(),
});
export type Version = v.InferOutput<typeof Version>;

export class Draft {
  readonly code = signal("");
  readonly unsaved = signal(false); // the browser refused to store the last edit

  private readonly prefix: string;
  private name = newName();

  constructor(readonly doc: Doc) {
    // One host may carry several courses, and one course several pages with code.
    const page = location.pathname.replace(/index\.html$/, "");
    this.prefix = `${FORMAT.format} ${page} ${doc.id} `;
    const shown = orNothing(() => sessionStorage.getItem(this.prefix));
    this.code.value = shown ?? this.versions()[0]?.code ?? doc.code;
  }

  edit(code: string): void {
    if (code === this.code.value) return;
    this.code.value = code;
    orNothing(() => sessionStorage.setItem(this.prefix, code));
    try {
      const version: Version = { ...FORMAT, code, savedAt: Date.now() };
      localStorage.setItem(this.prefix + this.name, JSON.stringify(version));
      this.unsaved.value = false;
    } catch {
      this.unsaved.value = true;
    }
  }

  /** Show other code, and keep what was here as an earlier version. */
  replace(code: string): void {
    this.name = newName();
    this.edit(code);
  }

  /** The saved edits that are not on show, newest first. */
  others(): Version[] {
    const seen = new Set([this.code.value, this.doc.code]);
    return this.versions().filter(({ code }) => !seen.has(code) && seen.add(code));
  }

  private versions(): Version[] {
    return (orNothing(() => Object.keys(localStorage)) ?? [])
      .filter((key) => key.startsWith(this.prefix))
      .flatMap((key) => orNothing(() => v.parse(Version, JSON.parse(localStorage[key]))) ?? [])
      .sort((a, b) => b.savedAt - a.savedAt);
  }
}

function newName(): string {
  return Math.random().toString(36).slice(2);
}

/** A browser may forbid storage, as some do in a frame. */
function orNothing<T>(attempt: () => T): T | undefined {
  try {
    return attempt();
  } catch {
    return undefined;
  }
}

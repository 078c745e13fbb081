/** The code page's state, which its address holds: the file on show, and the settings. */
import { computed, effect, signal } from "@preact/signals";
import { pageData } from "../base/page";
import { quoted } from "../base/quoted";
import type { Config, Doc } from "./config";
import { sharedPool } from "./sandbox/pool";
import { Session } from "./session";
import { readSettings, writeSettings } from "./settings";
import { hashOf, readHash } from "./sharing";

const { config, docs } = pageData<{ config: Config; docs: Doc[] }>();
const query = new URLSearchParams(location.search);
const linked = readSettings(query, config);
const workers = [1, 2, 3, 4].find((count) => String(count) === query.get("workers"));
const settings = signal(linked.settings);

export const pool = sharedPool(config, workers);
export const problems = signal(linked.problems);

// A file's id is its field in the address, such as example=tanh.
export const sessions = docs.map((doc) => new Session(config, doc, settings));
export const [original, opened] = sessions;
export const current = signal(original);

export function show(session: Session): void {
  if (session !== current.value) current.value.run.value?.stop();
  current.value = session;
}

/** Code from a link or a file goes into the exercise on show, or else into a place of its own. */
export function receive(code: string, from: string): void {
  const target = current.value.doc.exercise ? current.value : opened;
  target.receive(code, from);
  show(target);
}

/** The reader's defaults may differ, so a link spells out every setting. */
export function link(): string {
  const { doc, draft } = current.value;
  const edited = draft.code.value !== doc.code;
  const fields = [
    ...(doc.exercise || !edited ? [doc.id] : []),
    ...(doc.exercise ? [] : writeSettings(settings.value)),
  ];
  const hash = edited ? hashOf(draft.code.value) : "";
  return `${location.origin}${location.pathname}?${fields.join("&")}${hash}`;
}

const search = computed(() => {
  const fields = [
    ...(current.value === original ? [] : [current.value.doc.id]),
    ...writeSettings(settings.value, config.settings),
    ...["workers", "embed"].flatMap((name) =>
      query.has(name) ? `${name}=${encodeURIComponent(query.get(name) ?? "")}` : [],
    ),
  ];
  return fields.length ? `?${fields.join("&")}` : "";
});

export function followAddress(): void {
  for (const field of ["example", "exercise"].filter((name) => query.has(name))) {
    const name = query.get(field) ?? "";
    const found = sessions.find(({ doc }) => doc.id === `${field}=${name.toLowerCase()}`);
    if (found) show(found);
    else problems.value = [...problems.value, `There is no ${field} called ${quoted(name)}.`];
  }
  takeCode();
  addEventListener("hashchange", takeCode);
  effect(() => history.replaceState(null, "", location.pathname + search.value + location.hash));
}

function takeCode(): void {
  try {
    const code = readHash(location.hash);
    if (code === undefined) return;
    receive(code, "a link");
    // Once it is saved, a reload must show the reader's edits, and not the link's code again.
    if (current.value.draft.unsaved.value) return;
    history.replaceState(null, "", location.pathname + location.search);
  } catch (error) {
    problems.value = [...problems.value, (error as Error).message];
  }
}

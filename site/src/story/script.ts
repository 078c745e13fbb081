/** What is drawn on each page of the story. The words are in site/pages/story.md. */
import { pageData } from "../base/page";
import { type Cell, type PackedFit, type StoredFit, type Task, unpackFit } from "../grid/fits";
import { type PackedSample, unpackFloats, unpackSample } from "../network/packed";
import type { Scene } from "./Office";

export type Outcome = "line" | "between" | "good";

const data = pageData<{
  task: Task;
  sample: PackedSample;
  attempts: PackedFit[];
  manager: PackedFit;
  bigger: PackedFit;
  retry: PackedFit;
  starts: string[];
  cell: Cell;
  outcomes: Outcome[];
}>();

export const { task, cell, outcomes } = data;
export const sample = unpackSample(data.sample);
export const starts = data.starts.map(unpackFloats);
export const attempts = data.attempts.map(unpackFit);
export const retry = unpackFit(data.retry);

export interface Shot extends Scene {
  fit?: StoredFit;
  pinned?: StoredFit[];
}

const lateShift = { time: "night", hour: 21, mugs: 4, pinned: attempts.slice(1) } as const;

export const SHOTS: Record<string, Shot> = {
  task: {
    alt: "Morning. Joshua smiles at his monitor, which shows orange and purple points.",
    time: "day",
    hour: 9,
    mugs: 1,
    mood: "keen",
    pose: "typing",
  },
  line: {
    alt: "Joshua frowns at a straight line on his monitor.",
    time: "day",
    hour: 11,
    mugs: 1,
    mood: "puzzled",
    pose: "typing",
    fit: attempts[0],
  },
  again: {
    alt: "Afternoon. Joshua slumps. Two straight lines are pinned up, and a third is on screen.",
    time: "day",
    hour: 15,
    mugs: 3,
    mood: "weary",
    pose: "thinking",
    fit: attempts[2],
    pinned: attempts.slice(0, 2),
  },
  manager: {
    alt: "Sunset. His manager stands behind him. The fit on screen follows every bend.",
    time: "dusk",
    hour: 17,
    mugs: 3,
    mood: "amazed",
    pose: "typing",
    manager: { mood: "keen", says: "Works for me." },
    fit: unpackFit(data.manager),
  },
  bigger: {
    alt: "His manager, cheerful, gives her advice. Joshua looks unconvinced.",
    time: "dusk",
    hour: 18,
    mugs: 3,
    mood: "glum",
    pose: "thinking",
    manager: { mood: "glad", says: "Just go bigger!" },
    fit: unpackFit(data.bigger),
  },
  retry: {
    ...lateShift,
    alt: "Night. Joshua is alone, about to run his code again.",
    mood: "set",
    pose: "typing",
  },
  success: {
    ...lateShift,
    alt: "Joshua throws his arms up. The fit on screen follows every bend.",
    mood: "glad",
    pose: "cheering",
    fit: retry,
  },
};

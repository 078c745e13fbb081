/** The lesson's data, from build/sitegen/pages/seeds.py, and the boundary that the reader chose. */
import { signal } from "@preact/signals";
import { pageData } from "../base/page";
import type { Cell, PackedFit, Task } from "../grid/fits";
import type { PackedSample } from "../network/packed";

export interface Width extends Cell {
  parameters: number;
  low: number;
  median: number;
  high: number;
  best: PackedFit; // on the validation points
  good: number; // the share of good fits
  tries: number | null; // for a sure chance of one
}

export interface Boundary extends Task {
  widths: Width[];
  small: number; // the place of the narrowest width that can match the widest
  typical: PackedFit; // the middle fit of the widest
}

export const data = pageData<{
  goodF1: number;
  sure: number;
  story: string;
  boundaries: Boundary[];
  primer: {
    fits: [line: PackedFit, good: PackedFit];
    test: PackedSample;
    loss: [along: number, loss: number][];
    epochs: number[];
    frames: string[][]; // (epoch, fit)
  };
  longer: { before: number[]; after: number[]; epochs: number };
  noisy: {
    widths: { neurons: number; train: number; test: number; fit: PackedFit }[];
    sample: PackedSample;
    settings: Record<string, number>;
  };
}>();

export const story = data.boundaries.find(({ name }) => name === data.story) as Boundary;
export const chosen = signal(story);

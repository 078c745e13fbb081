/** Stored fits with their scores, as the home page, the story and the lesson show them. */
import { useEffect, useState } from "preact/hooks";
import { labUrl } from "../base/lab-link";
import { hasChapter } from "../base/page";
import type { Knot } from "../figures/square";
import { unpackFloats } from "../network/packed";
import { loadStored, type StoredNetwork } from "./stored";

/** What a fit was trained on, and for how long. */
export interface Task {
  name: string;
  knots: Knot[];
  epochs: number;
  rows?: number;
  noise?: number;
}

export interface StoredFit extends StoredNetwork {
  f1: number;
  at?: number; // the epoch that the weights are from, if training was not over
}

export type PackedFit = Omit<StoredFit, "weights"> & { weights: string };

/** Every seed at one width. The scores are in the page; the seeds and weights are in `file`. */
export interface Cell {
  neurons: number;
  f1: number[];
  file: string;
}

export function unpackFit(fit: PackedFit): StoredFit {
  return { ...fit, weights: unpackFloats(fit.weights) };
}

/** The address at which the lab shows this very fit, if the course has a lab. */
export function linkTo({ knots, epochs, rows, noise }: Task, fit: StoredFit): string | undefined {
  const { neurons, seed, weights, at } = fit;
  const fields = { knots, rows, noise, neurons, seeds: seed, epochs, at, weights: [weights] };
  return hasChapter("lab") ? labUrl(fields) : undefined;
}

export interface Loading {
  fits?: StoredFit[];
  failure?: { message: string; retry: () => void };
}

/** A cell's fits, once they have arrived. */
export function useFits(cell: Cell): Loading {
  const [state, setState] = useState<Loading & { cell: Cell }>();
  useEffect(() => {
    let wanted = true;
    const report = (loading: Loading) => wanted && setState({ cell, ...loading });
    const load = () =>
      loadStored(cell.file).then(
        ({ fits }) => report({ fits: fits.map((fit, place) => ({ ...fit, f1: cell.f1[place] })) }),
        ({ message }) => report({ failure: { message, retry: load } }),
      );
    void load();
    return () => {
      wanted = false;
    };
  }, [cell]);
  return state?.cell === cell ? state : {};
}

/** From -0.5 to 0.5, evenly scattered, and the same for a seed's place every time. */
export function scatter(place: number): number {
  return ((place * 0.618034 + 0.5) % 1) - 0.5;
}

/** A little below the lowest score, to start an axis at. */
export function axisStart(scores: number[]): number {
  const lowest = scores.reduce((a, b) => Math.min(a, b), 1);
  return Math.max(0, Math.floor((lowest - 0.005) * 100) / 100);
}

/** Stored fits, as build/sitegen/grid ships them. */
import { useEffect, useState } from "preact/hooks";
import { labLink } from "../base/lab-link";
import { siteUrl } from "../base/page";
import type { Knot } from "../figures/square";
import type { Weights } from "../network/network";
import { unpackFloats } from "../network/packed";

export interface Task {
  name: string;
  knots: Knot[];
  epochs: number;
}

export interface StoredFit {
  neurons: number;
  seed: number;
  f1: number;
  weights: Weights;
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

/** The address at which the lab trains this fit again. */
export function linkTo(task: Task, fit: StoredFit, settings: Record<string, number> = {}): string {
  const { neurons, seed } = fit;
  return labLink(task.knots, { neurons, seeds: seed, epochs: task.epochs, ...settings });
}

export interface Loading {
  fits?: StoredFit[];
  retry?: () => void; // present after a failed download
}

const loaded = new Map<string, StoredFit[]>();

/** A cell's fits, once they have arrived. */
export function useFits(cell: Cell): Loading {
  const [failed, setFailed] = useState<Cell>();
  const [, setArrived] = useState<Cell>();
  useEffect(() => {
    if (loaded.has(cell.file) || failed === cell) return;
    download(cell).then(
      () => setArrived(cell),
      () => setFailed(cell),
    );
  }, [cell, failed]);
  const retry = failed === cell ? () => setFailed(undefined) : undefined;
  return { fits: loaded.get(cell.file), retry };
}

async function download({ neurons, f1, file }: Cell): Promise<void> {
  const response = await fetch(siteUrl(file));
  const { seeds, weights }: { seeds: number[]; weights: string } = await response.json();
  const all = unpackFloats(weights);
  const size = all.length / seeds.length;
  const fits = seeds.map((seed, place) => ({
    neurons,
    seed,
    f1: f1[place],
    weights: all.subarray(place * size, (place + 1) * size),
  }));
  loaded.set(file, fits);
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

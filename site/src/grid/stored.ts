/** The one loader of stored fits. `ship_fits` in build/sitegen/grid/shipping.py writes the files. */
import { fetchAsset } from "../base/page";
import type { Sample, Weights } from "../network/network";
import { type PackedSample, unpackFloats, unpackSample } from "../network/packed";

export interface StoredNetwork {
  neurons: number;
  seed: number;
  weights: Weights;
}

export interface Stored {
  fits: StoredNetwork[];
  test?: Sample; // the points to score them on, if the file has those
}

interface StoredFile {
  widths: { neurons: number; seeds: number[]; weights: string }[];
  test: PackedSample | null;
}

const downloads = new Map<string, Promise<Stored>>();

/** A file is downloaded once. After a failure, the next call tries again. */
export function loadStored(path: string): Promise<Stored> {
  const download =
    downloads.get(path) ??
    fetchAsset<StoredFile>(path).then(unpack, (error) => {
      downloads.delete(path);
      throw error;
    });
  downloads.set(path, download);
  return download;
}

function unpack({ widths, test }: StoredFile): Stored {
  const fits = widths.flatMap(({ neurons, seeds, weights }) => {
    const all = unpackFloats(weights);
    const size = all.length / seeds.length;
    return seeds.map((seed, place) => ({
      neurons,
      seed,
      weights: all.slice(place * size, (place + 1) * size),
    }));
  });
  return { fits, test: test ? unpackSample(test) : undefined };
}

import { useMemo } from "preact/hooks";
import { type PackedFit, type Task, unpackFit } from "../../grid/fits";
import { type PackedSample, unpackSample } from "../../network/packed";

/** One of the story's fits, with the test points. */
export interface Example {
  task: Task;
  fit: PackedFit;
  points: PackedSample;
}

export function useExample({ fit, points }: Example) {
  return useMemo(
    () => ({ trained: unpackFit(fit).weights, test: unpackSample(points) }),
    [fit, points],
  );
}

/** Cut a job into stacks, so that every worker is busy and each stack is worth its overhead. */
import type { Job } from "./protocol";

const MOST_WORK_A_STACK = 600; // taller stacks are no faster, and keep finished fits waiting

/** A fit's cost in neurons: its sigmoid and its shuffle cost about as much as five more. */
export function workOf(neurons: number): number {
  return neurons + 5;
}

export function plan(job: Job, workers: number): Job[] {
  const { seeds, orderSeeds } = job;
  const work = seeds.length * sum(job.widths.map(workOf));
  const wanted = workers * Math.ceil(work / (workers * MOST_WORK_A_STACK));
  // Widths that share a seed share its shuffles, so cut between seeds for as long as there are any.
  const cuts = Math.min(wanted, seeds.length);
  return balance(job.widths, Math.floor(wanted / cuts)).flatMap((widths) =>
    Array.from({ length: cuts }, (_, cut) => {
      const [from, to] = [cut, cut + 1].map((end) => Math.ceil((end * seeds.length) / cuts));
      return {
        ...job,
        widths,
        seeds: seeds.slice(from, to),
        orderSeeds: orderSeeds.slice(from, to),
      };
    }),
  );
}

/** Widest first, each to the group that has least to do. */
function balance(widths: number[], count: number): number[][] {
  const groups: number[][] = Array.from({ length: Math.min(count, widths.length) }, () => []);
  for (const width of widths.toSorted((a, b) => b - a)) {
    groups.sort((a, b) => sum(a.map(workOf)) - sum(b.map(workOf)))[0].push(width);
  }
  return groups;
}

function sum(values: number[]): number {
  return values.reduce((total, value) => total + value, 0);
}

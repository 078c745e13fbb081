/** Turn a class's entries into one set of fits on one data set. */
import { dataKey, dataName } from "../state/data";
import type { Planned } from "../state/fits";
import { plannedFits, requestOf } from "../state/requests";
import { type Data, dataOf, recipeOf, type Settings } from "../state/settings";
import type { Entry } from "./entries";

export interface Gathered {
  data: Data;
  fits: Planned[];
  repeats: number; // fits that were sent more than once, and count once
  leftOut: (Entry & { problem: string })[];
}

/** The data and the network are those of most entries. Bare seeds vote for the lab's own. */
export function gather(entries: Entry[], settings: Settings): Gathered {
  const own = { data: dataOf(settings), neurons: settings.neurons[0], recipe: recipeOf(settings) };
  const votes = entries.flatMap((entry) => {
    if ("problem" in entry) return [];
    return "fits" in entry ? { ...entry.fits[0], data: entry.data } : own;
  });
  const agreed = commonest(votes, ({ data }) => dataKey(data));
  const [{ data, neurons, recipe } = own] = commonest(agreed, ({ neurons, recipe }) =>
    JSON.stringify([neurons, recipe]),
  );
  const network = { ...settings, ...recipe, neurons: [neurons] };

  const sent: Planned[] = [];
  const leftOut: Gathered["leftOut"] = [];
  for (const entry of entries) {
    if ("problem" in entry) leftOut.push(entry);
    else if ("seeds" in entry) sent.push(...plannedFits(requestOf(network, entry.seeds)));
    else if (dataKey(entry.data) === dataKey(data)) sent.push(...entry.fits);
    else leftOut.push({ ...entry, problem: `It is on other data: ${dataName(entry.data)}.` });
  }
  const fits = [...new Map(sent.map((fit) => [fit.key, fit])).values()];
  return { data, fits, repeats: sent.length - fits.length, leftOut };
}

/** The largest group of items that have the same key. */
function commonest<Item>(items: Item[], keyOf: (item: Item) => string): Item[] {
  const groups = new Map<string, Item[]>();
  for (const item of items)
    if (!groups.get(keyOf(item))?.push(item)) groups.set(keyOf(item), [item]);
  return [...groups.values()].sort((a, b) => b.length - a.length)[0] ?? [];
}

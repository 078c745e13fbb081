import { useState } from "preact/hooks";
import { fixed, whole } from "../../base/numbers";
import { Button } from "../Button";
import { type Fit, isOwn } from "../state/fits";
import { METRIC_NAMES } from "../state/settings";
import { finished, metric, scoresOn, select, selected } from "../state/store";

const PAGE = 100;

interface Column {
  name: string;
  of: (fit: Fit) => number | undefined; // what it sorts by
  text?: (fit: Fit) => string;
}

/** Each of these has a column only where the fits differ in it. */
const SETTINGS: Column[] = [
  { name: "Epochs", of: ({ recipe }) => recipe.epochs },
  { name: "Rate", of: ({ recipe }) => recipe.rate },
  { name: "Betas", of: ({ recipe }) => recipe.betas[0], text: (f) => f.recipe.betas.join(", ") },
  { name: "Far push", of: ({ far }) => far?.push },
  { name: "Same", of: ({ held }) => held?.length, text: ({ held }) => held ?? "–" },
  { name: "Trained", of: (f) => Number(isOwn(f)), text: (f) => (isOwn(f) ? "here" : "elsewhere") },
];

function scoreColumn(name: string, of: Column["of"]): Column {
  return { name, of, text: (fit) => (of(fit) === undefined ? "–" : fixed(of(fit) ?? 0, 4)) };
}

function textOf({ of, text }: Column, fit: Fit): string {
  return text?.(fit) ?? String(of(fit) ?? "–");
}

export function FitTable() {
  const [{ column, sign }, setSort] = useState({ column: "Test", sign: 1 });
  const [shown, setShown] = useState(PAGE);
  const by = metric.value;
  const seed: Column = { name: "Seed", of: (fit) => fit.seed };
  const columns = [
    { name: "Neurons", of: (fit: Fit) => fit.neurons },
    ...SETTINGS.filter((own) => new Set(finished.value.map((fit) => textOf(own, fit))).size > 1),
    scoreColumn("Training", (fit) => scoresOn(fit, "train")?.[by]),
    scoreColumn("Validation", (fit) => scoresOn(fit, "validation")?.[by]),
    scoreColumn("Test", (fit) => fit.scores[by]),
  ];
  const { of } = columns.find(({ name }) => name === column) ?? seed;
  const sorted = finished.value.toSorted((a, b) => sign * ((of(a) ?? 0) - (of(b) ?? 0)));
  const direction = sign > 0 ? "ascending" : "descending";
  return (
    <div class="scroller">
      <table class="plain">
        <caption>{METRIC_NAMES[by]} on the training, validation and test points</caption>
        <thead>
          <tr>
            {[seed, ...columns].map(({ name }) => (
              <th key={name} aria-sort={name === column ? direction : undefined}>
                <button
                  type="button"
                  onClick={() => setSort({ column: name, sign: name === column ? -sign : 1 })}
                >
                  {name}
                </button>
              </th>
            ))}
          </tr>
        </thead>
        <tbody>
          {sorted.slice(0, shown).map((fit) => (
            <tr key={fit.key} class={fit.key === selected.value?.key ? "chosen" : undefined}>
              <td>
                <button type="button" class="link" onClick={() => select(fit)}>
                  {fit.seed}
                  {fit.orderSeed !== fit.seed && ` / ${fit.orderSeed}`}
                </button>
              </td>
              {columns.map((own) => (
                <td key={own.name}>{textOf(own, fit)}</td>
              ))}
            </tr>
          ))}
        </tbody>
      </table>
      {sorted.length > shown && (
        <Button onClick={() => setShown(shown + PAGE)}>
          Show more of the {whole(sorted.length)}
        </Button>
      )}
    </div>
  );
}

import { useState } from "preact/hooks";
import { whole } from "../../base/numbers";
import { Button } from "../Button";
import type { Fit } from "../state/fits";
import { finished, select, selected } from "../state/store";

const PAGE = 100;

const COLUMNS: Record<string, (fit: Fit) => number> = {
  Seed: (fit) => fit.seed,
  Neurons: (fit) => fit.neurons,
  Epochs: (fit) => fit.recipe.epochs,
  F1: (fit) => fit.scores.f1,
  Accuracy: (fit) => fit.scores.accuracy,
};

export function FitTable() {
  const [{ column, sign }, setSort] = useState({ column: "F1", sign: 1 });
  const [shown, setShown] = useState(PAGE);
  const of = COLUMNS[column];
  const sorted = finished.value.toSorted((a, b) => sign * (of(a) - of(b)));
  const direction = sign > 0 ? "ascending" : "descending";
  return (
    <div class="scroller">
      <table class="plain">
        <thead>
          <tr>
            {Object.keys(COLUMNS).map((name) => (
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
              <td>{fit.neurons}</td>
              <td>{fit.recipe.epochs}</td>
              <td>{fit.scores.f1.toFixed(4)}</td>
              <td>{fit.scores.accuracy.toFixed(4)}</td>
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

/** One printable page about the selected fit. */

import { counted, span } from "../../base/numbers";
import { Button } from "../Button";
import { DataPlot } from "../DataPlot";
import { Dialog } from "../Dialog";
import { ScoreSheet } from "../individual/ScoreSheet";
import { describe } from "../individual/SelectedCard";
import { dataName, knotsText } from "../state/data";
import { isFinished, isOwn, seriesOf } from "../state/fits";
import { fitLink } from "../state/link";
import { data, finished, selected, testSample } from "../state/store";

const MOST_KNOTS_LISTED = 12; // the link has them all

export function HandIn({ onClose }: { onClose: () => void }) {
  const fit = selected.value;
  const { knots, shape, table } = data.value;
  if (!fit || !isFinished(fit)) {
    return (
      <Dialog title="Hand in" name="hand-in" onClose={onClose}>
        <p class="empty">Waiting for a finished fit.</p>
      </Dialog>
    );
  }
  const peers = seriesOf(finished.value).find((row) => row.fits.includes(fit))?.fits ?? [fit];
  const link = fitLink(fit, data.value, finished.value);
  const facts = {
    Data: dataName(data.value),
    Knots: !shape && !table && knots.length <= MOST_KNOTS_LISTED && knotsText(knots),
    Neurons: fit.neurons,
    Seed: String(fit.seed),
    "Order seed": fit.orderSeed !== fit.seed && String(fit.orderSeed),
    Training: `${counted(fit.recipe.epochs, "epoch")}, rate ${fit.recipe.rate}, betas ${fit.recipe.betas.join(", ")}`,
    Trained: isOwn(fit) ? "in this browser" : "precomputed",
    "Seeds tried": `${peers.length}, with F1 ${span(peers.map(({ scores }) => scores.f1))}`,
  };

  return (
    <Dialog title="Many Fits: my fit" name="hand-in" onClose={onClose}>
      <label class="field">
        <span>Name</span>
        <input type="text" autocomplete="name" />
      </label>
      <div class="views">
        <DataPlot label={describe(fit)} weights={fit.weights} sample={testSample.value} axes />
        <div>
          <table class="plain facts">
            <tbody>
              {Object.entries(facts).map(
                ([name, value]) =>
                  value && (
                    <tr key={name}>
                      <th scope="row">{name}</th>
                      <td>{value}</td>
                    </tr>
                  ),
              )}
            </tbody>
          </table>
          <ScoreSheet scores={fit.scores} />
        </div>
      </div>
      <label class="field">
        <span>What I noticed</span>
        <textarea rows={6} maxLength={600} />
      </label>
      <p class="reproduce">
        {table &&
          `To reproduce it, open this link, load ${table.name} with the columns ${table.columns.join(" and ")}, and press Fit: `}
        {!table && "This link trains the same fit again: "}
        <a href={link}>{link}</a>
      </p>
      <Button primary onClick={() => print()}>
        Print or save as PDF
      </Button>
    </Dialog>
  );
}

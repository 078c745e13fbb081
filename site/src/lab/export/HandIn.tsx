/** A printable page about the selected fit. */
import { counted, minus, span, threePlaces } from "../../base/numbers";
import { quoted } from "../../base/quoted";
import { Button } from "../Button";
import { DataPlot } from "../DataPlot";
import { Dialog } from "../Dialog";
import { ScoreSheet } from "../individual/ScoreSheet";
import { describe } from "../individual/SelectedCard";
import { dataName, knotsText } from "../state/data";
import { type Fit, isFinished, isOwn, seriesOf } from "../state/fits";
import { fitLink } from "../state/link";
import type { Table } from "../state/settings";
import { data, finished, handIn, selected, testSample } from "../state/store";
import "./hand-in.css";

const MOST_KNOTS_LISTED = 12; // the link has them all
const ORIGINS = { own: "in this browser", stored: "precomputed", link: "given by a link" };

export function HandIn({ onClose }: { onClose: () => void }) {
  const fit = selected.value;
  if (!fit || !isFinished(fit)) {
    return (
      <Dialog title="Hand in" name="hand-in" onClose={onClose}>
        <p class="empty">Waiting for a finished fit.</p>
      </Dialog>
    );
  }
  const { name, notes } = handIn.value;
  const write = (field: "name" | "notes", text: string) => {
    handIn.value = { ...handIn.value, [field]: text };
  };

  return (
    <Dialog title="Many Fits: my fit" name="hand-in" onClose={onClose}>
      <label class="field">
        <span>Name</span>
        <input
          type="text"
          autocomplete="name"
          value={name}
          onInput={(event) => write("name", event.currentTarget.value)}
        />
      </label>
      <p class="printed">
        <b>Name:</b> {name}
      </p>
      <div class="views">
        <DataPlot label={describe(fit)} weights={fit.weights} sample={testSample.value} axes />
        <div>
          <Facts fit={fit} />
          <ScoreSheet scores={fit.scores} />
        </div>
      </div>
      <label class="field">
        <span>What I noticed</span>
        <textarea
          rows={6}
          value={notes}
          onInput={(event) => write("notes", event.currentTarget.value)}
        />
      </label>
      <p class="printed">
        <b>What I noticed:</b>
        {`\n${notes}`}
      </p>
      <Reproduce fit={fit} />
      <Button primary onClick={() => print()}>
        Print or save as PDF
      </Button>
    </Dialog>
  );
}

function Facts({ fit }: { fit: Fit }) {
  const { knots, shape, table } = data.value;
  const { epochs, rate, betas } = fit.recipe;
  const row = seriesOf(finished.value).find(({ fits }) => fits.includes(fit))?.fits ?? [fit];
  const tries = row.filter(isOwn).map(({ scores }) => scores.f1);
  const others = finished.value.filter(isOwn).length - tries.length;
  const facts = {
    Data: dataName(data.value),
    Knots:
      !shape &&
      !table &&
      knots.length <= MOST_KNOTS_LISTED &&
      knotsText(knots).split(" ").map(minus).join(" "),
    Neurons: fit.neurons,
    Seed: String(fit.seed),
    "Order seed": fit.orderSeed !== fit.seed && String(fit.orderSeed),
    Training: `${counted(epochs, "epoch")}, rate ${rate}, betas ${betas.join(", ")}`,
    "Far fit":
      fit.far && `pushed from ${counted(fit.far.from.length, "fit")}, push ${fit.far.push}`,
    Trained: ORIGINS[fit.origin],
    "Seeds tried": tries.length ? `${tries.length}, with F1 ${span(tries)}` : "none",
    "Other tries": others > 0 && `${counted(others, "fit")} of this data with other settings`,
  };
  return (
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
  );
}

function Reproduce({ fit }: { fit: Fit }) {
  const { table } = data.value;
  if (table && fit.far) {
    return (
      <p class="reproduce">
        No link can carry a table. To let someone check this far fit, press “Save lab” and hand in
        that file too. It holds the table and every fit.
      </p>
    );
  }
  const link = fitLink(fit, data.value, finished.value);
  const drawn = isOwn(fit)
    ? "This link trains the same fit again"
    : "This link opens this very fit";
  return (
    <p class="reproduce">
      {table ? tableSteps(table, fit) : drawn}: <a href={link}>{link}</a>
    </p>
  );
}

/** Which class is first decides both the training and the F1, so it is one of the steps. */
function tableSteps({ name, columns, label, classes, labels }: Table, { scores }: Fit): string {
  const [across, up] = columns.map(quoted);
  return (
    `To get F1 ${threePlaces(scores.f1)} again, open this link and load ${name} with ${across} ` +
    `across and ${up} up${label ? `, labelled by ${quoted(label)}` : ""}. Make ` +
    `${quoted(classes[0])} the positive class, with Swap if need be, use ` +
    `${counted(labels.length, "row")}, and press “Fit models”`
  );
}

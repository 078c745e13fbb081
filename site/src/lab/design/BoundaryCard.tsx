import { useMemo } from "preact/hooks";
import { counted } from "../../base/numbers";
import { Dots, Regions } from "../../figures/FitPlot";
import { Button } from "../Button";
import { Card } from "../Card";
import { AxisLabels, DataPlot } from "../DataPlot";
import { config } from "../state/config";
import { classNames, countBends, dataName, presetOf, truthOf } from "../state/data";
import {
  changeData,
  chooseKnots,
  data,
  dataset,
  earlierData,
  settings,
  undo,
} from "../state/store";
import { OwnTable } from "../table/OwnTable";
import { Field } from "./Field";
import { Squiggler } from "./Squiggler";

export function BoundaryCard() {
  const { knots, shape, table, rows, noise } = data.value;
  const [a, b] = classNames(data.value);
  const drawn = !shape && !table;
  return (
    <Card
      title="Boundary"
      name="boundary"
      tools={
        <>
          <Presets />
          <Button onClick={undo} disabled={!earlierData.value.length}>
            Undo
          </Button>
        </>
      }
      help={
        <>
          The networks must learn this boundary from points labelled by it. Drag a knot to move it,
          or press empty space to add one. To remove a knot, right-click it or touch and hold it.
          With the keyboard, Tab to a knot, then use the arrow keys, Enter to add and Delete to
          remove.
        </>
      }
    >
      {drawn ? <Squiggler /> : <FixedData />}
      <p class="legend">
        <span class="swatch a">Class {a}</span>
        <span class="swatch b">Class {b}</span>
        {drawn && <b>{counted(countBends(knots), "bend")}</b>}
      </p>
      {drawn && (
        <p class="muted hint">Drag a knot. Press to add one; right-click or hold to remove.</p>
      )}
      <details open={Boolean(table) || undefined}>
        <summary>Noise, sample size, your own data</summary>
        {!table && (
          <div class="fields">
            <Field name="rows" label="Training points" />
            <Field name="noise" label="Label noise (0 to 0.5)" />
          </div>
        )}
        {!table && dataset.value && (
          <figure>
            <DataPlot label="The training points" sample={dataset.value.train} show="all" />
            <figcaption>
              The networks see only these {counted(rows, "point")}
              {noise > 0 && ", some wrongly labelled. The test points keep their true labels"}.
            </figcaption>
          </figure>
        )}
        <OwnTable />
      </details>
    </Card>
  );
}

function Presets() {
  const { shape, table } = data.value;
  const preset = presetOf(data.value);
  const value = preset ? `line ${preset.name}` : shape && !table ? `shape ${shape}` : "own";

  function choose(choice: string): void {
    const line = config.presets.find(({ name }) => choice === `line ${name}`);
    if (line) chooseKnots(line.knots);
    else changeData({ shape: choice.slice("shape ".length), table: null });
  }

  return (
    <select aria-label="Preset" value={value} onChange={(e) => choose(e.currentTarget.value)}>
      <option value="own" hidden>
        {settings.value.table ? "your table" : "your own"}
      </option>
      <optgroup label="Lines that you can edit">
        {config.presets.map(({ name }) => (
          <option key={name} value={`line ${name}`}>
            {name}
          </option>
        ))}
      </optgroup>
      <optgroup label="Fixed shapes">
        {config.shapes.map(({ name }) => (
          <option key={name} value={`shape ${name}`}>
            {name}
          </option>
        ))}
      </optgroup>
    </select>
  );
}

/** A shape or a table, which cannot be drawn on. */
function FixedData() {
  const truth = truthOf(data.value);
  const train = dataset.value?.train;
  const rows = useMemo(() => [...(train?.labels.keys() ?? [])], [train]);
  return (
    <svg class="square" viewBox="-10 -10 20 20" role="img" aria-label={dataName(data.value)}>
      <Regions region={truth} />
      {truth ? (
        <path class="fitted" d={truth.edge} />
      ) : (
        train && <Dots sample={train} rows={rows} />
      )}
      <AxisLabels />
    </svg>
  );
}

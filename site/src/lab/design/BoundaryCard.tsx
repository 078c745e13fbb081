import { useState } from "preact/hooks";
import { counted } from "../../base/numbers";
import { Hole } from "../../far-fits/Hole";
import { Regions } from "../../figures/FitPlot";
import { Button } from "../Button";
import { Card } from "../Card";
import { AxisLabels, TrainingPoints } from "../DataPlot";
import { GapEditor } from "../far/GapEditor";
import { holeOf } from "../far/hole";
import { onDemand } from "../OnDemand";
import { config } from "../state/config";
import { classNames, countBends, dataName, presetOf, truthOf } from "../state/data";
import {
  allows,
  change,
  changeData,
  chooseKnots,
  data,
  earlierData,
  pointsMatter,
  shows,
  showsPoints,
  undo,
} from "../state/store";
import { Field } from "./Field";
import { MARGIN, Squiggler } from "./Squiggler";

const OwnTable = onDemand(async () => (await import("../table/OwnTable")).OwnTable);

export function BoundaryCard() {
  const { knots, shape, table } = data.value;
  const [a, b] = classNames(data.value);
  const isLine = !shape && !table;
  const editable = isLine && allows("boundary");
  return (
    <Card
      title="Boundary"
      name="boundary"
      tools={
        allows("boundary") && (
          <>
            <Presets />
            <Button onClick={undo} disabled={!earlierData.value.length}>
              Undo
            </Button>
          </>
        )
      }
      help={
        <>
          The networks must learn this boundary from points labelled by it.
          {editable &&
            " Drag a knot to move it, or press empty space to add one. To remove a knot, right-click it or touch and hold it. With the keyboard, Tab to a knot, then use the arrow keys, Enter to add and Delete to remove."}
        </>
      }
    >
      {editable ? <Squiggler /> : <FixedData />}
      {!table && allows("boundary") && allows("data") && (
        <GapEditor margin={editable ? MARGIN : 0} />
      )}
      <p class="legend">
        <span class="swatch a">{a}</span>
        <span class="swatch b">{b}</span>
        {isLine && <b>{counted(countBends(knots), "bend")}</b>}
      </p>
      {editable && <p class="muted hint">Drag a knot, or press empty space to add one.</p>}
      {pointsMatter.value && !table && <PointsCaption />}
      {shows("data") && <MoreData />}
    </Card>
  );
}

function PointsCaption() {
  const { rows, noise } = data.value;
  return (
    <p class="muted hint">
      The networks see only these {counted(rows, "point")}
      {noise > 0 && ", some wrongly labelled. The test points keep their true labels"}.
    </p>
  );
}

function MoreData() {
  const { table } = data.value;
  const [opened, setOpened] = useState(false);
  return (
    <details open={Boolean(table) || undefined} onToggle={() => setOpened(true)}>
      <summary>Noise, sample size, your own data</summary>
      {!table && (
        <div class="fields">
          <Field name="rows" control="data" label="Training points" />
          <Field name="noise" control="data" label="Label noise (0 to 0.5)" />
        </div>
      )}
      <label class="tick-box">
        <input
          type="checkbox"
          checked={showsPoints.value}
          disabled={pointsMatter.value}
          onChange={(event) => change({ points: event.currentTarget.checked })}
        />
        Show the training points
      </label>
      {(opened || table) && allows("data") && allows("boundary") && <OwnTable />}
    </details>
  );
}

function Presets() {
  const { shape, table, gap } = data.value;
  const preset = presetOf(data.value);
  const value = preset ? `line ${preset.name}` : shape && !table ? `shape ${shape}` : "own";

  function choose(choice: string): void {
    const line = config.presets.find(({ name }) => choice === `line ${name}`);
    const known = config.shapes.find(({ name }) => choice === `shape ${name}`);
    if (line) chooseKnots(line.knots);
    // A gap on top of a shape's own hole could leave a class with no points.
    if (known) changeData({ shape: known.name, table: null, gap: known.hole.length ? null : gap });
  }

  return (
    <select aria-label="Preset" value={value} onChange={(e) => choose(e.currentTarget.value)}>
      <option value="own" hidden>
        {table ? "your table" : "your own"}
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

/** A shape, a table or a locked line, which cannot be drawn on. */
function FixedData() {
  const truth = truthOf(data.value);
  return (
    <svg class="square" viewBox="-10 -10 20 20" role="img" aria-label={dataName(data.value)}>
      <Regions region={truth} />
      <Hole boxes={holeOf(data.value)} />
      {(showsPoints.value || !truth) && <TrainingPoints />}
      {truth && <path class="fitted" d={truth.edge} />}
      <AxisLabels />
    </svg>
  );
}

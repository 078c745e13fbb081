/** Far fits beside the ordinary ones: the map, the scores, and what the search found. */
import { useMemo, useState } from "preact/hooks";
import { counted, whole } from "../../base/numbers";
import { FarLegend, FarMap } from "../../far-fits/FarMap";
import { FarTable, type Row } from "../../far-fits/FarTable";
import { accuracySpan, type Coverage, verdict } from "../../far-fits/verdict";
import { Dots } from "../../figures/FitPlot";
import type { Knot } from "../../figures/square";
import { type Sample, score } from "../../network/network";
import { spreadOver } from "../../python/protocol";
import { Button } from "../Button";
import { config } from "../state/config";
import { truthOf } from "../state/data";
import { type Fit, isFinished, seriesOf, seriesTitle } from "../state/fits";
import { cancel, progress, running } from "../state/run";
import {
  allows,
  change,
  changeData,
  currentKey,
  data,
  dataset,
  finished,
  fits,
  pool,
  settings,
} from "../state/store";
import { FarButton } from "./FarButton";
import { holeOf } from "./hole";
import "./far-panel.css";

const DOTS_IN_THE_HOLE = 500;

/** The chosen point and the filled hole belong to one data set. */
export function FarPanel() {
  return <Panel key={currentKey.value} />;
}

function Panel() {
  const [point, setPoint] = useState<Knot>();
  const [filled, setFilled] = useState(false);
  const hole = holeOf(data.value);
  const unseen = filled ? dataset.value?.hole : undefined;
  const truth = truthOf(data.value);
  const coverage = data.value.table ? "unknown" : hole.length ? "hole" : "whole";

  const far = fits.value.filter((fit) => fit.far);
  const peers = peersOf(far.at(-1));
  const shown = spreadOver(peers?.fits ?? [], config.far.mostReferences);
  const [ordinaryRows, farRows] = [shown, far].map((some) =>
    some.map((fit) => rowOf(fit, peers?.fits[0], unseen)),
  );

  return (
    <div class="far-panel">
      <div class="far-panel-map">
        {shown.length ? (
          <>
            <FarMap
              label={`The boundaries of ${counted(shown.length, "ordinary fit")} and ${counted(far.length, "far fit")}.`}
              ordinary={shown.map(({ weights }) => weights)}
              far={far.map(({ weights }) => weights)}
              hole={unseen ? [] : hole}
              sample={dataset.value?.train}
              point={point}
              onPoint={setPoint}
            >
              {unseen && <HolePoints sample={unseen} />}
              {truth && (unseen || !hole.length) && <path class="truth" d={truth.edge} />}
            </FarMap>
            <FarLegend />
          </>
        ) : (
          <p class="empty">
            {running.value
              ? "The map appears when the ordinary fits have finished."
              : "There are no fits of this data yet."}
          </p>
        )}
      </div>
      <div class="row far-panel-controls">
        {allows("far") && <FarButton primary />}
        <PushSlider />
        {hole.length > 0 && (
          <Button pressed={filled} disabled={!shown.length} onClick={() => setFilled(!filled)}>
            Fill the hole
          </Button>
        )}
        {running.value && <Button onClick={cancel}>Stop</Button>}
      </div>
      <div class="far-panel-findings">
        <div role="status">
          <Finding ordinary={ordinaryRows} far={farRows} coverage={coverage} />
          {unseen && shown.length > 0 && !running.value && <InTheHole unseen={unseen} />}
        </div>
        {running.value && <progress aria-label="Progress" value={progress.value.share} />}
        {peers && (
          <>
            <FarTable
              ordinary={ordinaryRows}
              far={farRows}
              hole={unseen ? [] : hole}
              point={point}
            />
            <p class="muted far-panel-note">
              The seeds are {shown.length < peers.fits.length && `${shown.length} of `}the{" "}
              {counted(peers.fits.length, "ordinary fit")} with {seriesTitle(peers)}. Click the map
              to ask every fit about a point.
            </p>
          </>
        )}
        {coverage === "whole" && allows("boundary") && allows("data") && <MakeAHole />}
      </div>
    </div>
  );
}

/** The ordinary fits that were trained like this far fit or, before there is one, the widest. */
function peersOf(far: Fit | undefined) {
  const all = seriesOf(finished.value.filter((fit) => !fit.far));
  const alike = ({ neurons, recipe }: Fit) =>
    neurons === far?.neurons && JSON.stringify(recipe) === JSON.stringify(far.recipe);
  return all.findLast(({ fits }) => alike(fits[0])) ?? all.at(-1);
}

const holeScores = new WeakMap<Fit, number>();

function accuracyOn(unseen: Sample, fit: Fit): number {
  const accuracy = holeScores.get(fit) ?? score(fit.weights, unseen).accuracy;
  holeScores.set(fit, accuracy);
  return accuracy;
}

function rowOf(fit: Fit, peer: Fit | undefined, unseen?: Sample | null): Row {
  const { weights, scores, far, neurons, epoch } = fit;
  const width = neurons === peer?.neurons ? "" : `, ${counted(neurons, "neuron")}`;
  const note = isFinished(fit) ? `push ${far?.push}${width}` : `epoch ${whole(epoch)}`;
  const inHole = unseen ? accuracyOn(unseen, fit) : undefined;
  return { weights, accuracy: scores.accuracy, inHole, note: far ? note : undefined };
}

function Finding({ ordinary, far, coverage }: { ordinary: Row[]; far: Row[]; coverage: Coverage }) {
  if (running.value && !pool.ready.value) return <Said headline="Waiting for Python…" />;
  if (running.value) {
    if (!fits.value.some((fit) => fit.far && !isFinished(fit)))
      return <Said headline="Training…" />;
    return (
      <Said headline="Looking for a different fit…">
        It must get the training points right, and it is penalised for agreeing with the earlier
        fits anywhere on the square.
      </Said>
    );
  }
  if (!far.length || !ordinary.length) {
    return (
      <Said headline="Is there another fit that is just as good?">
        A far fit is trained on the same points, and is pushed away from the fits that you have.
      </Said>
    );
  }
  const { headline, facts, reason } = verdict(far, ordinary, coverage);
  return <Said headline={headline}>{`${facts} ${reason}`}</Said>;
}

function Said({ headline, children }: { headline: string; children?: string }) {
  return (
    <p class="finding">
      <b>{headline}</b> {children}
    </p>
  );
}

/** Every finished fit is scored, whether or not it is on the map. */
function InTheHole({ unseen }: { unseen: Sample }) {
  const groups = seriesOf(finished.value.filter((fit) => !fit.far)).map((series) => ({
    name: `${counted(series.fits.length, "fit")} with ${seriesTitle(series)}`,
    fits: series.fits,
  }));
  const far = finished.value.filter((fit) => fit.far);
  groups.push({ name: counted(far.length, "far fit"), fits: far });
  return (
    <>
      <p>
        The hole now has {counted(unseen.labels.length, "point")} that no fit has seen. The dashed
        line is the true boundary.
      </p>
      <ul>
        {groups.map(
          ({ name, fits }) =>
            fits.length > 0 && (
              <li key={name}>
                {name}: {accuracySpan(fits.map(({ scores }) => scores.accuracy))} on the test
                points, and <b>{accuracySpan(fits.map((fit) => accuracyOn(unseen, fit)))}</b> in the
                hole.
              </li>
            ),
        )}
      </ul>
    </>
  );
}

function HolePoints({ sample }: { sample: Sample }) {
  const rows = useMemo(() => [...sample.labels.subarray(0, DOTS_IN_THE_HOLE).keys()], [sample]);
  return <Dots sample={sample} rows={rows} />;
}

/** Each notch is about three times the one before. */
function PushSlider() {
  const { push } = settings.value;
  return (
    <label class="push">
      Push
      <input
        type="range"
        min={Math.log10(config.far.leastPush)}
        max={Math.log10(config.far.mostPush)}
        step={0.5}
        value={Math.log10(push)}
        aria-valuetext={String(push)}
        disabled={!allows("far")}
        onInput={({ currentTarget }) =>
          change({ push: Number((10 ** currentTarget.valueAsNumber).toPrecision(1)) })
        }
      />
      <span aria-hidden="true">{push}</span>
    </label>
  );
}

function MakeAHole() {
  return (
    <p class="row">
      <span class="muted">Fits have room to differ where there is no data.</span>
      <Button onClick={() => changeData({ gap: [-4, 4] })}>Cut a gap</Button>
      <Button onClick={() => changeData({ shape: "corners" })}>Use the corners</Button>
    </p>
  );
}

/** Twenty seeds agree; the reader asks for a different fit; it is just as accurate. */
import { useMemo, useState } from "preact/hooks";
import { labUrl } from "../base/lab-link";
import { counted, percent } from "../base/numbers";
import { hasChapter } from "../base/page";
import { FarLegend, FarMap } from "../far-fits/FarMap";
import { FarTable } from "../far-fits/FarTable";
import { accuracySpan, verdict } from "../far-fits/verdict";
import type { Knot } from "../figures/square";
import { meanDisagreement } from "../network/disagreement";
import { unpackSample } from "../network/packed";
import { type Settings, Toy } from "./toy";
import "./toy.css";

export function FarToy(settings: Settings) {
  const [toy] = useState(() => new Toy(settings));
  const [point, setPoint] = useState<Knot>();
  const sample = useMemo(() => unpackSample(settings.train), [settings.train]);
  const { ordinary } = toy;
  const [far, training] = [toy.far.value, toy.training.value];
  const seeds = ordinary.map((_, place) => place + 1);
  const inLab = labUrl({ ...settings.recipe, seeds, far: 1, panel: "far", run: true });
  const warm = () => void toy.pool.start();

  return (
    <div class="far-toy" data-python={toy.pool.ready.value ? "ready" : "absent"}>
      <div class="far-toy-map">
        <FarMap
          label={`The boundaries of ${counted(seeds.length, "seed")} and ${counted(far.length, "far fit")}. Orange points fill the top right corner, and purple points the bottom left.`}
          ordinary={ordinary.map(({ weights }) => weights)}
          far={far.map(({ weights }) => weights)}
          hole={settings.hole}
          sample={sample}
          point={point}
          onPoint={setPoint}
        />
        <FarLegend />
      </div>
      <div class="far-toy-story" role="status">
        <Story toy={toy} />
      </div>
      <div class="row far-toy-buttons">
        <button
          type="button"
          class="button primary large"
          aria-disabled={training}
          onPointerEnter={warm}
          onFocus={warm}
          onClick={({ detail }) => detail < 2 && (toy.isFull ? toy.restart() : toy.findFarFit())}
        >
          {toy.isFull ? "Start again" : "Find a different fit"}
        </button>
        {hasChapter("lab") && <a href={inLab}>Try it in the lab</a>}
      </div>
      <div class="far-toy-table">
        <FarTable ordinary={ordinary} far={far} hole={settings.hole} point={point} />
        <p class="muted">
          {!point && "Click the square to ask every fit about a point. "}
          <PythonNote toy={toy} />
        </p>
      </div>
    </div>
  );
}

function Story({ toy }: { toy: Toy }) {
  const { ordinary } = toy;
  if (toy.training.value) {
    return (
      <p>
        <b>Looking for a different fit…</b> It must get the dots right, and it is penalised for
        agreeing with the earlier fits anywhere on the square.
      </p>
    );
  }
  if (toy.far.value.length) {
    const { headline, facts, reason } = verdict(toy.far.value, ordinary, "hole");
    return (
      <p>
        <b>{headline}</b> {facts} {reason}
      </p>
    );
  }
  const seeds = ordinary.map(({ weights }) => weights);
  return (
    <p>
      <b>{counted(seeds.length, "seed")} draw much the same line.</b> Each thin line is the boundary
      of one network, trained on the dots. They score{" "}
      {accuracySpan(ordinary.map((fit) => fit.accuracy))}, and two of them disagree on only{" "}
      {percent(meanDisagreement(seeds, seeds) ?? 0)} of the square. Is that line the truth?
    </p>
  );
}

function PythonNote({ toy: { pool, far, failure } }: { toy: Toy }) {
  if (failure.value) return <span role="alert">{failure.value}</span>;
  if (pool.ready.value || !far.value.length) return null;
  if (pool.failure.value) return <>{pool.failure.value} These fits were trained beforehand.</>;
  const share = pool.downloaded.value;
  const step = share < 1 ? `downloading (${percent(share)})` : "starting";
  return <>Python is {step}, to train the next one live.</>;
}

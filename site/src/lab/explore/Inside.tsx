/** One fit three ways, linked by the neuron that is pointed at: plot, diagram and formula. */
import { useMemo, useState } from "preact/hooks";
import { counted, fixed, threePlaces } from "../../base/numbers";
import { type Knot, place } from "../../figures/square";
import { neuronsOf, type Sample, score, type Weights } from "../../network/network";
import { DataPlot } from "../DataPlot";
import { countBends, inputNames } from "../state/data";
import { type Fit, isFinished } from "../state/fits";
import { currentKey, data, fitName, selected, testSample } from "../state/store";
import { between, hingeOf, inputImportance, type Role, rolesOf, switchedOff } from "./anatomy";
import { Diagram } from "./Diagram";
import { Formula } from "./Formula";
import { type Focus, marksOf } from "./focus";
import { Replay } from "./Replay";

export function Inside() {
  const [fit, test] = [selected.value, testSample.value];
  if (!fit || !isFinished(fit) || !test) return <p class="empty">Waiting for a finished fit.</p>;
  return <Views key={currentKey.value + fit.key} fit={fit} test={test} />;
}

function Views({ fit, test }: { fit: Fit; test: Sample }) {
  const [off, setOff] = useState<ReadonlySet<number>>(new Set());
  const [pointed, point] = useState<number>();
  const [replayed, setReplayed] = useState<Weights>();
  const weights = replayed ?? fit.weights;
  const roles = useMemo(() => rolesOf(weights, test), [weights, test]);
  const shown = useMemo(() => switchedOff(weights, off), [weights, off]);
  const { f1 } = useMemo(() => score(shown, test), [shown, test]);
  const focus = { weights, roles, off, pointed, point };

  function toggle(neuron: number): void {
    const next = new Set(off);
    if (!next.delete(neuron)) next.add(neuron);
    setOff(next);
  }

  return (
    <>
      <p class="finding">
        <b>{fitName(fit)}.</b> {diagnosis(roles)}
        {fit.far &&
          " This is a far fit, so a neuron that does nothing for its score may be what makes it differ."}
      </p>
      <div class="views">
        <div>
          <DataPlot
            label={`The fit with its ${counted(fit.neurons, "hinge")}`}
            weights={shown}
            axes
          >
            <Hinges {...focus} />
          </DataPlot>
          <p class="legend" role="status">
            <b>F1 {threePlaces(f1)}</b>
            {off.size > 0 && `with ${counted(off.size, "neuron")} off`}
            {(off.size > 0 || replayed) && ` (the selected fit has ${threePlaces(fit.scores.f1)})`}
          </p>
        </div>
        <div>
          <Diagram {...focus} />
          <Importance weights={shown} test={test} />
        </div>
        <div>
          <Formula {...focus} onToggle={toggle} />
          <Replay fit={fit} onShow={setReplayed} />
        </div>
      </div>
    </>
  );
}

function Hinges(focus: Focus) {
  const hinges = neuronsOf(focus.weights).map(hingeOf);
  const firing = hinges[focus.pointed ?? -1]?.firing;
  return (
    <g class="hinges">
      {firing?.[0] && <path class="firing" d={`M${firing.map(place).join("L")}Z`} />}
      {hinges.map(({ ends }, neuron) => {
        if (ends.length < 2) return null;
        const line = `M${ends.map(place).join("L")}`;
        const label: Knot = between(ends[0], ends[1], 0.1 + 0.08 * (neuron % 3));
        return (
          <g key={neuron} {...marksOf(focus, neuron)}>
            <path class="grip" d={line} />
            <path class="hinge" d={line} />
            <g transform={`translate(${place(label)})`}>
              <circle r={0.55} />
              <text y={0.22}>{neuron + 1}</text>
            </g>
          </g>
        );
      })}
    </g>
  );
}

function Importance({ weights, test }: { weights: Weights; test: Sample }) {
  const losses = useMemo(() => inputImportance(weights, test), [weights, test]);
  return (
    <div class="importance">
      <h4>How much each input matters</h4>
      {inputNames(data.value).map((name, input) => (
        <div key={input}>
          <span>{name}</span>
          <progress aria-label={`Accuracy lost without ${name}`} max={0.5} value={losses[input]} />
          <span>{fixed(100 * losses[input], 1)}</span>
        </div>
      ))}
      <p class="muted hint">Points of test accuracy lost when that input is shuffled.</p>
    </div>
  );
}

const ROLE_SENTENCES: [Role, string, string][] = [
  ["dead", "is dead: it fires at no test point", "are dead: they fire at no test point"],
  [
    "always on",
    "always fires, so it cannot bend anything",
    "always fire, so they cannot bend anything",
  ],
  ["no bend", "has its hinge clear of the boundary", "have their hinges clear of the boundary"],
  [
    "redundant",
    "is redundant: the F1 is as good without it",
    "are redundant: any one of them could go",
  ],
];

function diagnosis(roles: Role[]): string {
  const { knots, shape, table } = data.value;
  const bending = roles.filter((role) => role === "bends").length;
  const truth =
    shape || table ? "" : `The true boundary has ${counted(countBends(knots), "bend")}. `;
  const sentences = ROLE_SENTENCES.map(([role, one, many]) => {
    const numbers = roles.flatMap((own, neuron) => (own === role ? [String(neuron + 1)] : []));
    const list = new Intl.ListFormat("en-GB").format(numbers);
    if (numbers.length > 1) return ` Neurons ${list} ${many}.`;
    return numbers.length ? ` Neuron ${list} ${one}.` : "";
  });
  const useful = bending ? counted(bending, "neuron") : "No neuron";
  return `${truth}${useful} ${bending > 1 ? "put" : "puts"} a useful bend in this fit.${sentences.join("")}`;
}

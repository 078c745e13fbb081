import { counted, percent, whole } from "../../base/numbers";
import { regionOf } from "../../figures/square";
import { disagreement } from "../../network/disagreement";
import { logits } from "../../network/network";
import { Button } from "../Button";
import { DataPlot } from "../DataPlot";
import { ScoreSheet } from "../individual/ScoreSheet";
import type { Fit } from "../state/fits";
import { fitName, fits, pinnedKeys, selected, testSample, togglePin } from "../state/store";

export function Compare() {
  const pinned = pinnedKeys.value.flatMap((key) => fits.value.filter((fit) => fit.key === key));
  const pair = [...new Set([...pinned, ...(selected.value ? [selected.value] : [])])].slice(0, 2);
  return (
    <div class="views">
      {pair.map((fit) => (
        <div key={fit.key}>
          <div class="card-head">
            <h4>{fitName(fit)}</h4>
            <Button onClick={() => togglePin(fit)}>
              {pinned.includes(fit) ? "Unpin" : "Keep here"}
            </Button>
          </div>
          <DataPlot label={fitName(fit)} weights={fit.weights} sample={testSample.value} />
          <ScoreSheet scores={fit.scores} />
        </div>
      ))}
      {pair.length === 2 ? (
        <Disagreement pair={pair} />
      ) : (
        <p class="empty">Pin one fit, then select or pin another.</p>
      )}
    </div>
  );
}

function Disagreement({ pair }: { pair: Fit[] }) {
  const points = testSample.value?.points ?? new Float32Array();
  const [first, second] = pair.map(({ weights }) => logits(weights, points));
  const count = first.filter((value, row) => value > 0 !== second[row] > 0).length;
  const share = percent(disagreement(pair[0].weights, pair[1].weights), 1);
  const tested = `, and on ${whole(count)} of ${counted(first.length, "test point")}`;
  const caption = `They disagree on ${share} of the square${first.length ? tested : ""}.`;
  return (
    <div>
      <div class="card-head">
        <h4>Where they disagree</h4>
      </div>
      <DataPlot label={caption}>
        <path class="disputed" d={pair.map(({ weights }) => regionOf(weights).area).join("")} />
      </DataPlot>
      <p class="legend">{caption}</p>
    </div>
  );
}

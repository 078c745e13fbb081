/** Is one row of the swarm better than another, or was it lucky? Python decides. */
import { useEffect, useState } from "preact/hooks";
import { ComparisonView } from "../../compare/ComparisonView";
import type { Comparison, ComparisonRequest } from "../../compare/comparison";
import { config } from "../state/config";
import { ownSeed, type Series, seriesOf, seriesTitle } from "../state/fits";
import { METRIC_NAMES, PART_NAMES } from "../state/settings";
import { finished, metric, part, pool, scoreOf } from "../state/store";
import { Swarm } from "./Swarm";

export function CompareRows() {
  const rows = seriesOf(finished.value);
  const [chosen, setChosen] = useState<string[]>([]);
  if (rows.length < 2) {
    return (
      <p class="empty">
        There must be two rows to compare. Fit a second number of neurons, or another learning rate.
      </p>
    );
  }
  const a = rows.find(({ key }) => key === chosen[0]) ?? rows[rows.length - 1];
  const others = rows.filter((row) => row !== a);
  const b = others.find(({ key }) => key === chosen[1]) ?? others[0];
  return (
    <>
      <div class="row">
        <RowList
          label="First row"
          rows={rows}
          row={a}
          onChoose={(key) => setChosen([key, b.key])}
        />
        against
        <RowList
          label="Second row"
          rows={others}
          row={b}
          onChoose={(key) => setChosen([a.key, key])}
        />
      </div>
      <Swarm series={[a, b]} />
      <Verdict request={JSON.stringify(requestOf(a, b))} />
    </>
  );
}

function requestOf(a: Series, b: Series): ComparisonRequest {
  // Far fits that were pushed from different fits can share a seed, and a seed counts once.
  const scores = ({ fits }: Series) => [
    ...new Map(fits.map((fit) => [ownSeed(fit), scoreOf(fit)])),
  ];
  const points = PART_NAMES[part.value];
  const name = metric.value === "f1" ? METRIC_NAMES.f1 : metric.value;
  return {
    a: scores(a),
    b: scores(b),
    names: [a, b].map(({ name, note }) => (note ? `${name} (${note})` : name)) as [string, string],
    good: config.goodScore,
    score: `${points[0].toUpperCase()}${points.slice(1)} ${name}`,
  };
}

function Verdict({ request }: { request: string }) {
  const [answer, setAnswer] = useState<{ request: string; result: Comparison | Error }>();
  useEffect(() => {
    let current = true;
    const keep = (result: Comparison | Error) => current && setAnswer({ request, result });
    pool.call<Comparison>("compare.compare_lists", JSON.parse(request)).then(keep, keep);
    return () => {
      current = false;
    };
  }, [request]);
  if (answer?.request !== request) return <p class="muted">Waiting for Python…</p>;
  if (answer.result instanceof Error) return <p class="problem">{answer.result.message}</p>;
  return <ComparisonView comparison={answer.result} />;
}

interface ListProps {
  label: string;
  rows: Series[];
  row: Series;
  onChoose: (key: string) => void;
}

function RowList({ label, rows, row, onChoose }: ListProps) {
  return (
    <select aria-label={label} value={row.key} onChange={(e) => onChoose(e.currentTarget.value)}>
      {rows.map((each) => (
        <option key={each.key} value={each.key}>
          {seriesTitle(each)}
        </option>
      ))}
    </select>
  );
}

import { useMemo } from "preact/hooks";
import { threePlaces } from "../base/numbers";
import { Dots, Regions } from "../figures/FitPlot";
import { EDGE, regionAbove, regionBelow } from "../figures/square";
import type { Sample } from "../network/network";
import { unpackFloats, unpackSample } from "../network/packed";
import type { Settings } from "./config";
import type { Fit, Result } from "./sandbox/protocol";

const RANKS = { Worst: 0, Median: 0.5, Best: 1 };
const FEW_ROWS = 500; // fewer training points than this are drawn

interface Props {
  rows: { name: string; fits: Fit[] }[];
  settings: Settings;
  backdrop?: Result<"backdrop">;
}

/** The worst, the median and the best fit of each version, over the true boundary. */
export function Pictures({ rows, settings, backdrop }: Props) {
  const { truth, sample } = useMemo(() => {
    const { shape, knots, noise, gap } = settings;
    const field = backdrop?.truth;
    const truth = shape ? field && regionAbove(unpackFloats(field)).edge : regionBelow(knots).edge;
    const matters = settings.rows < FEW_ROWS || noise > 0 || gap || shape === "corners";
    return { truth, sample: matters && backdrop ? unpackSample(backdrop) : undefined };
  }, [settings, backdrop]);

  return (
    <div class="code-pictures">
      {rows.flatMap(({ name, fits }) => {
        const ranked = fits.toSorted((a, b) => a.f1 - b.f1);
        return [
          <b key={name}>{name}</b>,
          ...Object.entries(RANKS).map(([rank, share]) => {
            const fit = ranked[Math.floor(share * (ranked.length - 1))];
            return <Picture key={name + rank} {...{ name, rank, fit, truth, sample }} />;
          }),
        ];
      })}
    </div>
  );
}

interface PictureProps {
  name: string;
  rank: string;
  fit?: Fit;
  truth?: string | null;
  sample?: Sample;
}

function Picture({ name, rank, fit, truth, sample }: PictureProps) {
  const region = useMemo(() => fit && regionAbove(unpackFloats(fit.field)), [fit]);
  const rows = useMemo(() => [...(sample?.labels.keys() ?? [])], [sample]);
  const about = fit ? `seed ${fit.seed}, F1 ${threePlaces(fit.f1)}` : "no fit yet";
  return (
    <div>
      <svg
        class="square"
        viewBox={`${-EDGE} ${-EDGE} ${2 * EDGE} ${2 * EDGE}`}
        role="img"
        aria-label={`${name}, ${rank.toLowerCase()}: ${about}`}
      >
        <Regions region={region} />
        {sample && <Dots sample={sample} rows={rows} />}
        {region && <path class="fitted" d={region.edge} />}
        {truth && <path class="truth" d={truth} />}
      </svg>
      <p>
        <span>
          {rank} {fit && <b>{threePlaces(fit.f1)}</b>}
        </span>
        {fit && <span class="muted">seed {fit.seed}</span>}
      </p>
    </div>
  );
}

import { Office } from "../../story/Office";
import type { View } from "../explorer";
import { topOf } from "../study";
import { scoreText } from "../words";
import "./workflow.css";

/** Joshua at his desk, with the first control's top genes on the monitor. */
export function Scene({ explorer: { study, controls } }: View) {
  const [model] = controls;
  const top = topOf(model, 6);
  const names = top.map((gene) => study.features[gene]);
  return (
    <div class="gene-scene">
      <Office
        pinned={[]}
        scene={{
          alt: "Joshua is pleased with his model. His manager asks which genes matter.",
          time: "day",
          hour: 10,
          mugs: 1,
          mood: "glad",
          pose: "typing",
          manager: { mood: "keen", says: "So, which genes?" },
        }}
      >
        <svg class="readout" viewBox="0 0 292 292" role="img" aria-label={names.join(", ")}>
          <rect class="glass" width={292} height={292} rx={8} />
          <text class="result" x={18} y={40}>
            {scoreText(study, model.score.estimate)} right
          </text>
          {top.map((gene, place) => (
            <g key={gene} transform={`translate(18 ${66 + 35 * place})`}>
              <text y={17}>{names[place]}</text>
              <rect
                x={96}
                width={(160 * model.importance[gene]) / model.importance[top[0]]}
                height={22}
                rx={4}
              />
            </g>
          ))}
        </svg>
      </Office>
    </div>
  );
}

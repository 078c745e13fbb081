import { useMemo, useState } from "preact/hooks";
import { counted, fixed, percent, whole } from "../../base/numbers";
import { COLOURINGS, type View } from "../explorer";
import { ModelMenu } from "../parts/choices";
import { Figure } from "../parts/Figure";
import type { PatientMap } from "../schema";
import { capital } from "../words";
import { pairOf } from "./Compare";
import { Confusion } from "./Confusion";
import "./patients.css";

const MOST_DOTS = 4000;
const PAGE = 15;
const HUES = 12; // see patients.css

/** Two models, row by row: their maps, their mistakes and where they disagree. */
export function Patients({ explorer }: View) {
  const { study, nouns, colouring } = explorer;
  const pair = pairOf(explorer);
  const [left, right] = pair;
  const [listed, setListed] = useState(PAGE);
  const differs = useMemo(
    () => study.labels.map((_, row) => Number(left.predicted[row] !== right.predicted[row])),
    [study, left, right],
  );
  const disputed = [...differs.keys()].filter((row) => differs[row]);
  const [leftWins, rightWins] = pair.map(
    ({ predicted }) => disputed.filter((row) => predicted[row] === study.labels[row]).length,
  );
  const agreement =
    study.cluster_agreement?.[study.models.indexOf(left)][study.models.indexOf(right)] ?? 0;
  const maps = pair.flatMap(({ patient_map }) => patient_map ?? []);
  const mapped = maps.length === pair.length;
  const repeat = study.settings.repeats > 1 ? " in the first repeat" : "";
  const titles = { class: nouns.label, cluster: "cluster", disagreement: "disagreement" };
  const by = colouring.value;
  const classesOf = (row: number) =>
    [study.labels, left.predicted, right.predicted].map((said) => study.classes[said[row]]);
  const fields = [nouns.row, nouns.label, left.name, right.name];

  return (
    <Figure
      name="patients"
      title={`Two models, ${nouns.row} by ${nouns.row}`}
      table={() => [
        [
          ...fields,
          "disagree",
          ...(mapped ? pair : []).flatMap(({ name }) =>
            ["x", "y", "cluster"].map((part) => `${name} ${part}`),
          ),
        ],
        study.patients.map((patient, row) => [
          patient,
          ...classesOf(row),
          Boolean(differs[row]),
          ...maps.flatMap(({ x, y, cluster }) => [x[row], y[row], cluster[row] + 1]),
        ]),
      ]}
      caption={`Every count is of held-out predictions${repeat}.${mapped ? ` Each dot is a ${nouns.row}, placed by the two main directions in the last hidden layer of the first split’s fit, so near dots look alike to it. The maps include the ${nouns.row}s it was trained on.` : ""}${mapped && differs.length > MOST_DOTS ? ` An even sample of at most ${whole(MOST_DOTS)} is drawn.` : ""}`}
    >
      {mapped && (
        <div class="line key">
          <fieldset class="line" data-unsaved>
            <legend class="note">Colour by</legend>
            {COLOURINGS.map((name) => (
              <button
                key={name}
                type="button"
                class="button"
                aria-pressed={by === name}
                onClick={() => {
                  colouring.value = name;
                }}
              >
                {capital(titles[name])}
              </button>
            ))}
          </fieldset>
          <span class="line note legend">
            {by === "class" &&
              study.classes.map((name, at) => (
                <span key={name} class={`swatch hue-${at % HUES}`}>
                  <span class="dot" />
                  {name}
                </span>
              ))}
            {by === "cluster" &&
              `Each model finds its own clusters. They agree by ${fixed(agreement, 2)} (adjusted Rand index: 1 is the same, 0 is chance).`}
            {by === "disagreement" && (
              <span class="swatch differs-1">
                <span class="dot" />
                The two models disagree
              </span>
            )}
          </span>
        </div>
      )}
      <div class="pair">
        {pair.map((model, place) => (
          <div key={place} class={place ? "right" : "left"}>
            <ModelMenu
              explorer={explorer}
              side={place ? "model" : "against"}
              label={place ? "Right-hand model" : "Left-hand model"}
            />
            {mapped && (
              <Dots
                map={maps[place]}
                groups={
                  { class: study.labels, cluster: maps[place].cluster, disagreement: differs }[by]
                }
                palette={by === "disagreement" ? "differs" : "hue"}
                label={`The map of ${model.name}, coloured by ${titles[by]}`}
              />
            )}
            <Confusion explorer={explorer} model={model} />
          </div>
        ))}
      </div>
      <p class="dispute">
        They disagree on <b>{counted(disputed.length, nouns.row)}</b> (
        {percent(disputed.length / differs.length, 1)}).
        {disputed.length > 0 &&
          ` ${left.name} is right for ${whole(leftWins)} of them, ${right.name} for ${whole(rightWins)}, and neither for ${whole(disputed.length - leftWins - rightWins)}.`}
      </p>
      {disputed.length > 0 && (
        <details>
          <summary>List these {nouns.row}s</summary>
          <table class="figures">
            <thead>
              <tr>
                {fields.map((field, place) => (
                  <th key={place} scope="col">
                    {place < 2 ? capital(field) : `${field} says`}
                  </th>
                ))}
              </tr>
            </thead>
            <tbody>
              {disputed.slice(0, listed).map((row) => (
                <tr key={row}>
                  <th scope="row">{study.patients[row]}</th>
                  {classesOf(row).map((name, place) => (
                    <td key={place}>{name}</td>
                  ))}
                </tr>
              ))}
            </tbody>
          </table>
          {listed < disputed.length && (
            <button type="button" class="quiet" onClick={() => setListed(4 * listed)}>
              Show more
            </button>
          )}
        </details>
      )}
    </Figure>
  );
}

interface MapProps {
  map: PatientMap;
  groups: number[]; // by row
  palette: "hue" | "differs";
  label: string;
}

function Dots({ map, groups, palette, label }: MapProps) {
  const paths = useMemo(() => {
    const [across, up] = [map.x, map.y].map((values) => {
      const low = values.reduce((a, b) => Math.min(a, b));
      const span = values.reduce((a, b) => Math.max(a, b)) - low || 1;
      return (row: number) => (values[row] - low) / span;
    });
    const dots: string[] = [];
    for (let row = 0; row < groups.length; row += Math.ceil(groups.length / MOST_DOTS)) {
      const hue = groups[row] % HUES;
      dots[hue] = `${dots[hue] ?? ""}M${(400 * across(row)) | 0} ${(260 * (1 - up(row))) | 0}h0`;
    }
    return dots;
  }, [map, groups]);
  return (
    <svg
      class="map"
      viewBox="-12 -12 424 284"
      stroke-width={groups.length > 500 ? 4 : 8}
      role="img"
      aria-label={label}
    >
      {paths.map((dots, hue) => (
        <path key={hue} class={`${palette}-${hue}`} d={dots} />
      ))}
    </svg>
  );
}

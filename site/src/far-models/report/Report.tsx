import { counted, whole } from "../../base/numbers";
import type { View } from "../explorer";
import { BanTwins } from "../figures/BanTwins";
import { Compare } from "../figures/Compare";
import { Curve } from "../figures/Curve";
import { FeatureRows } from "../figures/FeatureRows";
import { Lists } from "../figures/Lists";
import { Lookup } from "../figures/Lookup";
import { Patients } from "../figures/Patients";
import { RandomSets } from "../figures/RandomSets";
import { RankGrid } from "../figures/RankGrid";
import { Reliance } from "../figures/Reliance";
import { Repeats } from "../figures/Repeats";
import { SecondCohort } from "../figures/SecondCohort";
import { StandIns } from "../figures/StandIns";
import { TopLists } from "../figures/TopLists";
import { Verdicts } from "../figures/Verdicts";
import { hasShortLists } from "../study";
import { controlsText, scoreName, splitsText } from "../words";

/** The report's text. Its findings are the study's own sentences; the rest is how to read it. */
export function Report({ explorer }: View) {
  const { study, chain, controls } = explorer;
  const { learner } = study;
  const short = hasShortLists(study);
  const view = { explorer };
  const audited = learner.pushed || study.baselines.random_sets.length > 0 || chain.length > 0;
  return (
    <>
      <h1>{question(explorer)}</h1>
      <p class="answer-first">{study.answer.join(" ")}</p>
      <p class="lede">
        Predicting <b>{study.label}</b> in <b>{study.source}</b> with {learner.name}:{" "}
        {counted(study.labels.length, "sample")}, {counted(study.features.length, "feature")} and{" "}
        {whole(study.classes.length)} classes. The score is {scoreName(study)} on held-out samples.
      </p>
      <Lists {...view} />
      <section class="conclusion" aria-label="Conclusion">
        {study.conclusion.map((paragraph) => (
          <p key={paragraph}>{paragraph}</p>
        ))}
      </section>

      <h2 id="cost">How sure is that?</h2>
      <p>
        Every model is fitted on each of {splitsText(study)} of the samples, and scored on those
        that it did not see.{" "}
        {chain.length > 0 &&
          `A far model is kept from the ${short ? "features" : `top ${study.top} features`} of ${controlsText(study)}, and from those of the far models before it.`}
      </p>
      <Verdicts {...view} />
      <Repeats {...view} />
      <SecondCohort {...view} />

      <h2 id="look-up">Can it do without one feature?</h2>
      <Lookup {...view} />
      <FeatureRows {...view} />
      <p>
        To test other features, alone or together, run the study again with <code>--ban A,B</code>.
      </p>

      {study.models.length > 1 && (
        <>
          <h2 id="compare">How do the models differ?</h2>
          <p>A feature’s importance is {learner.importance}.</p>
          {controls.length > 1 && <RankGrid {...view} />}
          {!short && study.models.length > controls.length && <TopLists {...view} />}
          {!short && <Compare {...view} />}
          <Patients {...view} />
        </>
      )}

      {audited && (
        <>
          <h2 id="audit">Does it stand up?</h2>
          {learner.pushed && !short && <Reliance {...view} />}
          <BanTwins {...view} />
          <RandomSets {...view} />
          <StandIns {...view} />
        </>
      )}

      {chain.length > 1 && (
        <>
          <h2 id="curve">How many explanations are there?</h2>
          <p>
            The longer the score holds, the less the data singles out one list. A fall shows only
            that this search found no more.
          </p>
          <Curve {...view} />
        </>
      )}

      <h2 id="table">What was done to the table</h2>
      <ul>
        {study.notes.map((note) => (
          <li key={note}>{note}</li>
        ))}
        {study.categorical.length > 0 && (
          <li>
            A † marks a categorical column, which is named, ranked and banned whole:{" "}
            {study.categorical.map((feature) => study.features[feature]).join(", ")}.
          </li>
        )}
        <li>
          This file holds each sample’s ID, label and predictions
          {controls[0].patient_map && ", and its place on the maps"}, but none of its feature
          values.
        </li>
      </ul>

      <h2 id="methods">Methods</h2>
      <p class="methods">{study.methods}</p>
      {study.citations.length > 0 && (
        <ul class="small-print" aria-label="References">
          {study.citations.map((citation) => (
            <li key={citation}>{citation}</li>
          ))}
        </ul>
      )}
    </>
  );
}

function question({ study }: View["explorer"]): string {
  if (study.settings.signature.length) return "Would other features do as well as your signature?";
  if (hasShortLists(study)) return `Would another list of ${study.top} do as well?`;
  return "Would an equally good model have named other features?";
}

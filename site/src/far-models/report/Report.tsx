import { counted, whole } from "../../base/numbers";
import type { View } from "../explorer";

/** The report's text. Its findings are the study's own conclusion; the rest is how to read it. */
export function Report({ explorer: { study, chain } }: View) {
  const { settings } = study;
  const tried = study.models.some(({ method }) => method !== "control");
  return (
    <>
      <h1>Would an equally good model have named other features?</h1>
      <p class="lede">
        Predicting <b>{study.label}</b> in <b>{study.source}</b>:{" "}
        {counted(study.labels.length, "sample")}, {counted(study.features.length, "feature")} and{" "}
        {whole(study.classes.length)} classes.
      </p>
      <section class="conclusion" aria-label="Conclusion">
        {study.conclusion.map((paragraph) => (
          <p key={paragraph}>{paragraph}</p>
        ))}
      </section>
      <div data-figure="Verdicts" />

      <h2>What does ordinary training say?</h2>
      <p>
        The controls are networks that differ only in their random seed. A feature’s importance is
        the size of the weights that leave it. Every model is fitted in {settings.folds} folds:
        accuracies pool them all, while ranks and maps are the first fold’s.
      </p>
      <div class="wide" data-figure="RankGrid" />

      <h2>What else could it have said?</h2>
      {chain.length > 0 && (
        <p>
          A far model is trained to stay away from the top {study.top} of every control, and from
          those of the far models before it.
        </p>
      )}
      {tried && <div data-figure="TopLists" />}
      <div data-figure="Compare" />
      <div data-figure="Patients" />

      <h2>Does it stand up?</h2>
      <p>
        A model can move a feature down its list and still lean on it. A new list may also be no
        better than a random one, or hold only copies of the old features.
      </p>
      <div data-figure="Reliance" />
      <div data-figure="BanTwins" />
      <div data-figure="RandomSets" />
      <div data-figure="StandIns" />

      {chain.length > 0 && (
        <>
          <h2>How many explanations are there?</h2>
          <p>
            The longer accuracy holds, the less the data singles out one list. A fall shows only
            that this search found no more.
          </p>
          <div data-figure="Curve" />
        </>
      )}

      <h2 id="look-up">Look up a feature</h2>
      <p>
        To put the question for a few features alone, run <code>precompute far</code> again with{" "}
        <code>--ban A,B</code>.
      </p>
      <div data-figure="Lookup" />

      <h2>What was done to the table</h2>
      <ul>
        {study.notes.map((note) => (
          <li key={note}>{note}</li>
        ))}
      </ul>
      <p class="small-print">
        This file holds each sample’s ID, label, predictions and place on the maps, and none of its
        feature values. Many Fits made it with seed {settings.seed}, by a repaired form of the
        method in Chak and Anderson’s <i>Finding Multiple Interpretations in Datasets</i>.
      </p>
      <div data-figure="Following" />
    </>
  );
}

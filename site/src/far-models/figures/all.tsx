/** The figures that the chapter and the report share. */
import { type FunctionComponent, render } from "preact";
import type { Explorer, View } from "../explorer";
import { BanTwins } from "./BanTwins";
import { Compare } from "./Compare";
import { Curve } from "./Curve";
import { Following } from "./Following";
import { Lookup } from "./Lookup";
import { Patients } from "./Patients";
import { RandomSets } from "./RandomSets";
import { RankGrid } from "./RankGrid";
import { Reliance } from "./Reliance";
import { StandIns } from "./StandIns";
import { TopLists } from "./TopLists";
import { Verdicts } from "./Verdicts";
import "./small-figures.css";

const SHARED = {
  BanTwins,
  Compare,
  Curve,
  Following,
  Lookup,
  Patients,
  RandomSets,
  RankGrid,
  Reliance,
  StandIns,
  TopLists,
  Verdicts,
};

/** Draw a figure in each element whose data-figure names one, in the state that the link gives. */
export function drawFigures(
  explorer: Explorer,
  own: Record<string, FunctionComponent<View>>,
): void {
  explorer.followLink();
  for (const [name, Drawn] of Object.entries({ ...SHARED, ...own })) {
    const holder = document.querySelector(`[data-figure="${name}"]`);
    if (holder) render(<Drawn explorer={explorer} />, holder);
  }
  document.getElementById(location.hash.slice(1))?.scrollIntoView(); // the figures have moved it
}

/** The figures of METABRIC that a page can place. build/sitegen/figures/genes.py declares them. */
import { type Signal, signal } from "@preact/signals";
import type { FunctionComponent } from "preact";
import { useMemo } from "preact/hooks";
import { fetchAsset } from "../base/page";
import { Scene } from "./chapter/Scene";
import { Workflow } from "./chapter/Workflow";
import { Explorer, type View } from "./explorer";
import { BanTwins } from "./figures/BanTwins";
import { Compare } from "./figures/Compare";
import { Curve } from "./figures/Curve";
import { FeatureRows } from "./figures/FeatureRows";
import { Lists } from "./figures/Lists";
import { Lookup } from "./figures/Lookup";
import { Patients } from "./figures/Patients";
import { RandomSets } from "./figures/RandomSets";
import { RankGrid } from "./figures/RankGrid";
import { Reliance } from "./figures/Reliance";
import { Repeats } from "./figures/Repeats";
import { StandIns } from "./figures/StandIns";
import { TopLists } from "./figures/TopLists";
import { Verdicts } from "./figures/Verdicts";
import { keepPlace } from "./place";
import type { Study } from "./study";
import "./figures/small-figures.css";

const NOUNS = { feature: "gene", row: "patient", label: "subtype" };

interface Props {
  networks: string; // the two studies' files
  shortLists: string | null;
  gene: string | null;
  model: string | null;
}

interface Explorers {
  explorer: Explorer;
  shortLists?: Explorer;
}

let arrival: Signal<Explorers | Error | undefined> | undefined;

/** The studies are fetched once, and their choices are shared by the page's figures and its link. */
function shared(files: Props): Explorers | Error | undefined {
  if (!arrival) {
    const arriving = signal<Explorers | Error>();
    const settle = keepPlace();
    arrival = arriving;
    Promise.all([
      fetchAsset<Study>(files.networks),
      files.shortLists ? fetchAsset<Study>(files.shortLists) : undefined,
    ]).then(
      ([networks, shortLists]) => {
        const explorers = explore(networks, shortLists);
        explorers.explorer.followLink();
        arriving.value = explorers;
        const asked = explorers.explorer.asked.value;
        // By the next frame, every figure has been drawn and the page has its full height.
        requestAnimationFrame(() =>
          setTimeout(() => settle(asked ? document.querySelector(".far-lookup") : null)),
        );
      },
      (error) => {
        arriving.value = error;
      },
    );
  }
  return arrival.value;
}

function explore(networks: Study, shortLists?: Study): Explorers {
  const explorer = new Explorer(networks, NOUNS);
  return { explorer, shortLists: shortLists && new Explorer(shortLists, NOUNS, explorer.asked) };
}

function placed(Drawn: FunctionComponent<View & Explorers>, brief = false) {
  return (props: Props) => {
    const { gene, model } = props;
    const page = shared(props);
    // A figure with settings of its own keeps its own choices.
    const explorers = useMemo(() => {
      if (!page || page instanceof Error || !(gene || model)) return page;
      const own = explore(page.explorer.study, page.shortLists?.study);
      own.explorer.take({ gene, model });
      return own;
    }, [page, gene, model]);
    if (!explorers) return <p class="far-absent">Loading the results…</p>;
    if (explorers instanceof Error) return <p class="far-absent failed">{explorers.message}</p>;
    return <Drawn {...explorers} brief={brief} />;
  };
}

function ofShortLists(Drawn: FunctionComponent<View>) {
  return ({ shortLists, brief }: View & Explorers) =>
    shortLists && <Drawn explorer={shortLists} brief={brief} />;
}

export const GeneScene = placed(Scene);
export const GeneWorkflow = placed(Workflow);
export const GeneSeeds = placed(RankGrid, true);
export const GeneShortLists = placed(ofShortLists(Lists), true);
export const GeneCost = placed(Verdicts, true);
export const GeneLookup = placed(Lookup, true);
export const GeneLookupInFull = placed(Lookup);
export const GeneRanks = placed(RankGrid);
export const GeneOverlap = placed(TopLists);
export const GeneLists = placed(Lists);
export const GeneVerdicts = placed(Verdicts);
export const GeneShortListVerdicts = placed(ofShortLists(Verdicts));
export const GeneRepeats = placed(Repeats);
export const GeneCompare = placed(Compare);
export const GenePatients = placed(Patients);
export const GeneShuffle = placed(Reliance);
export const GeneTwins = placed(BanTwins);
export const GeneRandomLists = placed(RandomSets);
export const GeneStandIns = placed(StandIns);
export const GeneCurve = placed(Curve);
export const GeneRows = placed(FeatureRows);

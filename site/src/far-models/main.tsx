/** The far-models chapter. Its prose is in site/templates/far-models/. */
import { pageData, siteUrl } from "../base/page";
import { typeset } from "./chapter/maths";
import { Scene } from "./chapter/Scene";
import { SoftRank, type SoftRanks } from "./chapter/SoftRank";
import { offerTables } from "./chapter/tables";
import { Workflow } from "./chapter/Workflow";
import { Explorer } from "./explorer";
import { drawFigures } from "./figures/all";
import { Experiment, type Planted } from "./live/experiment";
import { Live } from "./live/Live";
import "./chapter/chapter.css";

const data = pageData<{ study: string; softRanks: SoftRanks; planted: Planted }>();
const arriving = fetch(siteUrl(data.study))
  .then((response) => response.json())
  .catch(() => undefined);
typeset();
offerTables();

const study = await arriving;
if (study) {
  const experiment = new Experiment(data.planted);
  drawFigures(new Explorer(study, { feature: "gene", row: "patient", label: "subtype" }), {
    Scene,
    Workflow,
    SoftRank: () => <SoftRank {...data.softRanks} />,
    Live: () => <Live experiment={experiment} />,
  });
} else {
  for (const holder of document.querySelectorAll("[data-figure].wide")) {
    holder.textContent = "The results could not be loaded. Check your connection, and reload.";
  }
}

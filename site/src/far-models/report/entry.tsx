/** report.html: the shared figures, around one study. `python -m sitegen.report` bundles it. */
import { render } from "preact";
import { Explorer } from "../explorer";
import { keepPlace } from "../place";
import type { Study } from "../study";
import { Report } from "./Report";
import "../../base/tokens.css";
import "../figures/small-figures.css";
import "./report.css";

const dark = matchMedia("(prefers-color-scheme: dark)");
dark.onchange = followScheme;
followScheme();

const study: Study = JSON.parse(document.getElementById("study")?.textContent ?? "null");
const explorer = new Explorer(study, { feature: "feature", row: "sample", label: "label" });
const hasAddress = location.protocol !== "about:"; // in a srcdoc frame it has none
if (hasAddress) explorer.followLink();
document.title = `Far models of ${study.label} in ${study.source}`;
render(<Report explorer={explorer} />, document.body.appendChild(document.createElement("main")));
if (hasAddress) keepPlace()(explorer.asked.value ? document.getElementById("look-up") : null);

function followScheme(): void {
  document.body.dataset.mdColorScheme = dark.matches ? "slate" : "default";
}

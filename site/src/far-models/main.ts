/** The far-models chapter. Its prose is in site/templates/far-models/. */
import { siteUrl } from "../base/page";
import "./chapter/chapter.css";

/** The fields of a link that only the second page's comparison shows, and where each step went. */
const COMPARING = ["against", "k", "colour"];
const COMPARED: Record<string, string> = { "": "compare", cost: "compare", "look-up": "look-up" };

/** Send a link to a part that is on the second page there, with the reader's choices. */
function forward(): void {
  const step = location.hash.slice(1);
  const given = new URLSearchParams(location.search);
  const moved = document.getElementById(step)?.hasAttribute("data-moved") ? step : undefined;
  const anchor = moved ?? (COMPARING.some((field) => given.has(field)) && COMPARED[step]);
  if (anchor) location.replace(siteUrl(`far-details/${location.search}#${anchor}`));
}

forward();
addEventListener("hashchange", forward);

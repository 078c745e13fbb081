/** Draw the figures that the page's Jinja placed. build/sitegen/placing.py writes their holders. */
import { render } from "preact";
import { siteUrl } from "../base/page";

export async function drawFigures(): Promise<void> {
  const holders = [...document.querySelectorAll<HTMLElement>("[data-figure][data-module]")];
  if (!holders.length) return;
  await Promise.all(holders.map(draw));
  // The figures have moved whatever the link points at.
  const [arrival] = performance.getEntriesByType("navigation") as PerformanceNavigationTiming[];
  if (arrival?.type === "navigate") document.querySelector(":target")?.scrollIntoView();
}

async function draw(holder: HTMLElement): Promise<void> {
  const { module = "", component = "" } = holder.dataset;
  const props = JSON.parse(holder.textContent ?? "");
  holder.replaceChildren();
  try {
    const Figure = (await import(siteUrl(module)))[component];
    render(<Figure {...props} />, holder);
  } catch (error) {
    holder.textContent = "This figure could not be drawn. Check your connection, and reload.";
    reportError(error);
  }
}

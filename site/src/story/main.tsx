/** Turns the story's sections into pages, and draws the picture for each. */
import { effect, signal } from "@preact/signals";
import { render } from "preact";
import { hasChapter, siteUrl } from "../base/page";
import { Desk } from "./Desk";
import { Roll } from "./Roll";
import { SHOTS } from "./script";
import { TwoRuns } from "./TwoRuns";
import "./story.css";
import "./cards.css";

const sections = [...document.querySelectorAll<HTMLElement>(".story-text section")];
const last = sections.length - 1;
const page = signal(pageInAddress());
const guess = signal("none");

function within(wanted: number): number {
  return Math.max(0, Math.min(last, Math.trunc(wanted) || 0));
}

function pageInAddress(): number {
  return within(Number(new URLSearchParams(location.search).get("page")) - 1);
}

/** Each page is an entry in the browser's history, so that Back turns one page back. */
function turnTo(wanted: number): void {
  if (within(wanted) === page.value) return;
  const address = new URL(location.href);
  address.searchParams.set("page", `${within(wanted) + 1}`);
  history.pushState(null, "", address);
  page.value = within(wanted);
}

function Picture() {
  const name = sections[page.value].dataset.picture ?? "";
  if (name in SHOTS) return <Desk shot={SHOTS[name]} />;
  return name === "roll" ? <Roll /> : <TwoRuns />;
}

function Pager() {
  const at = page.value;
  return (
    <>
      <button type="button" class="button large" disabled={at === 0} onClick={() => turnTo(at - 1)}>
        Back
      </button>
      <button
        type="button"
        class="button primary large"
        disabled={at === last}
        onClick={() => turnTo(at + 1)}
      >
        Next
      </button>
      <span class="progress" role="img" aria-label={`Page ${at + 1} of ${last + 1}`}>
        {sections.map((section, place) => (
          <i key={section} class={place <= at ? "read" : undefined} />
        ))}
      </span>
      {hasChapter("lab") && <a href={siteUrl("lab/")}>Skip to the lab</a>}
    </>
  );
}

addEventListener("popstate", () => {
  page.value = pageInAddress();
});
effect(() => {
  for (const [place, section] of sections.entries()) section.hidden = place !== page.value;
  scrollTo({ top: Math.min(scrollY, document.querySelector("main")?.offsetTop ?? 0) });
});
effect(() => {
  for (const reply of document.querySelectorAll<HTMLElement>("[data-if-guess]")) {
    reply.hidden = reply.dataset.ifGuess !== guess.value;
  }
});

for (const button of document.querySelectorAll<HTMLElement>("[data-guess]")) {
  button.addEventListener("click", () => {
    guess.value = button.dataset.guess ?? "none";
    turnTo(page.value + 1);
    sections[page.value].focus({ preventScroll: true }); // the button has just been hidden
  });
}
addEventListener("keydown", ({ key, altKey, ctrlKey, metaKey, shiftKey }) => {
  if (altKey || ctrlKey || metaKey || shiftKey) return;
  if (key === "ArrowRight") turnTo(page.value + 1);
  if (key === "ArrowLeft") turnTo(page.value - 1);
});

render(<Picture />, document.getElementById("picture") as HTMLElement);
render(<Pager />, document.getElementById("pager") as HTMLElement);

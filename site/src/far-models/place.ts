/** The reader's place on a page whose figures arrive after the browser has chosen where to scroll. */

/**
 * Start noting the place. Call the result once the figures are drawn: a reader who has come back
 * returns to where they were, and a new one goes to the link's anchor or else to `otherwise`.
 */
export function keepPlace(): (otherwise?: Element | null) => void {
  let moved = false;
  for (const input of ["wheel", "touchmove", "keydown", "pointerdown"]) {
    addEventListener(input, () => (moved = true), { once: true, passive: true });
  }
  return (otherwise) => {
    const place = history.state?.place;
    const target = document.getElementById(location.hash.slice(1)) ?? otherwise;
    if (!moved && typeof place === "number") scrollTo({ top: place, behavior: "instant" });
    else if (!moved) target?.scrollIntoView({ behavior: "instant" });
    notePlaces();
  };
}

function notePlaces(): void {
  let timer = 0;
  function note(): void {
    clearTimeout(timer);
    if (history.state?.place !== scrollY) history.replaceState({ place: scrollY }, "");
  }
  addEventListener("click", ({ target }) => (target as Element).closest("a") && note(), true);
  addEventListener("beforeunload", note);
  addEventListener("scroll", () => {
    clearTimeout(timer);
    // Safari throws if the history changes as often as the page scrolls.
    timer = window.setTimeout(note, 200);
  });
}

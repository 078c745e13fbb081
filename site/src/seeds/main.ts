/** The page holds every boundary's conclusions, and shows those of the one that the reader picked. */
import { effect } from "@preact/signals";
import { picked } from "./claims/picked";
import "./lesson.css";

const findings = [...document.querySelectorAll<HTMLElement>("[data-boundary]")];

effect(() => {
  const name = picked.value;
  if (!findings.some(({ dataset }) => dataset.boundary === name)) return;
  for (const each of findings) each.classList.toggle("chosen", each.dataset.boundary === name);
});

import katex from "katex";
import "katex/dist/katex.min.css";

/** Typeset the TeX in each element of the class "tex". */
export function typeset(): void {
  for (const element of document.querySelectorAll<HTMLElement>(".tex")) {
    katex.render(element.textContent ?? "", element);
  }
}

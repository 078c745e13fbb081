/** Typeset the maths that a page's Markdown has between dollar signs. */
import katex from "katex";
import "katex/dist/katex.min.css";

for (const element of document.querySelectorAll<HTMLElement>(".arithmatex")) {
  const tex = element.textContent?.slice(2, -2) ?? ""; // without the \( and \) around it
  katex.render(tex, element, { displayMode: element.tagName === "DIV", throwOnError: false });
}

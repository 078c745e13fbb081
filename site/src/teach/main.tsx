import { render } from "preact";
import { Poll } from "./Poll";
import "./teach.css";

render(<Poll />, document.getElementById("hands") as HTMLElement);

// The address is only known here, in whichever fork this is.
const snippet = document.querySelector(".snippet") as HTMLElement;
const address = new URL(snippet.dataset.embed ?? "", location.href).href.replaceAll("&", "&amp;");
const html = `<iframe src="${address}" title="The lab" width="100%" height="760"></iframe>`;
render(
  <textarea
    readOnly
    rows={4}
    aria-label="HTML to embed the lab"
    value={html}
    onFocus={(event) => event.currentTarget.select()}
  />,
  snippet,
);

for (const button of document.querySelectorAll<HTMLElement>("[data-print]")) {
  button.addEventListener("click", () => {
    for (const answer of document.querySelectorAll<HTMLDetailsElement>(".answer")) {
      answer.open = button.dataset.print === "answers";
    }
    document.body.classList.add("printing-sheet");
    print();
  });
}
addEventListener("afterprint", () => document.body.classList.remove("printing-sheet"));

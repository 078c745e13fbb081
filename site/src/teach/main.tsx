import { render } from "preact";
import { Poll } from "./Poll";
import "./teach.css";

render(<Poll />, document.getElementById("hands") as HTMLElement);

const snippet = document.querySelector<HTMLElement>(".snippet");
if (snippet) {
  // The address is only known here, wherever the site is published.
  const address = new URL(snippet.dataset.embed ?? "", location.href).href.replaceAll("&", "&amp;");
  render(
    <textarea
      readOnly
      rows={4}
      aria-label="HTML to embed the lab"
      value={`<iframe src="${address}" title="The lab" width="100%" height="760"></iframe>`}
      onFocus={(event) => event.currentTarget.select()}
    />,
    snippet,
  );
}

// The theme opens every <details> for printing, so the style sheet decides what is printed.
for (const button of document.querySelectorAll<HTMLElement>("[data-print]")) {
  button.addEventListener("click", () => {
    document.body.dataset.printing = button.dataset.print;
    print();
  });
}
addEventListener("afterprint", () => delete document.body.dataset.printing);

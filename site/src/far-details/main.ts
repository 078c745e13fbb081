/** The far-models chapter's second page. The CSV button of each written table saves that table. */
import { downloadCsv } from "../base/download";
import "../far-models/parts/figure.css";
import "../far-models/chapter/chapter.css";
import "./details.css";

for (const button of document.querySelectorAll<HTMLElement>("button[data-csv]")) {
  button.addEventListener("click", () => {
    const [fields, ...rows] = [...(button.closest("figure")?.querySelectorAll("tr") ?? [])].map(
      ({ cells }) => [...cells].map((cell) => cell.textContent),
    );
    downloadCsv(`${button.dataset.csv}.csv`, fields, rows);
  });
}

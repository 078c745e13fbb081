import { downloadCsv } from "../../base/download";

/** Make the CSV button of each table that the generator wrote save that table. */
export function offerTables(): void {
  for (const button of document.querySelectorAll<HTMLElement>("button[data-csv]")) {
    button.addEventListener("click", () => {
      const [fields, ...rows] = [...(button.closest("figure")?.querySelectorAll("tr") ?? [])].map(
        ({ cells }) => [...cells].map((cell) => cell.textContent),
      );
      downloadCsv(`${button.dataset.csv}.csv`, fields, rows);
    });
  }
}

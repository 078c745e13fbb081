import type { ComponentChildren } from "preact";
import { downloadCsv } from "../../base/download";
import "./figure.css";

export type Table = [fields: string[], rows: unknown[][]];

interface Props {
  name: string; // the figure's and its CSV file's
  title: string;
  table: () => Table;
  caption?: ComponentChildren; // how to read it
  children: ComponentChildren;
}

export function Figure({ name, title, table, caption, children }: Props) {
  return (
    <figure class={`far far-${name}`} aria-label={title}>
      <div class="heading">
        <b>{title}</b>
        <button
          type="button"
          class="quiet"
          aria-label={`Download CSV: ${title}`}
          onClick={() => downloadCsv(`${name}.csv`, ...table())}
        >
          CSV <span aria-hidden="true">↓</span>
        </button>
      </div>
      {children}
      {caption && <figcaption>{caption}</figcaption>}
    </figure>
  );
}

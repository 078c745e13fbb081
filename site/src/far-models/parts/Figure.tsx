import type { ComponentChildren } from "preact";
import { download, downloadCsv } from "../../base/download";
import { figureSvg } from "./svg";
import "./figure.css";

export type Table = [fields: string[], rows: unknown[][]];

interface Props {
  name: string; // the figure's, and that of the files that it saves
  title: string;
  table: () => Table;
  caption?: ComponentChildren; // how to read it
  children: ComponentChildren;
}

export function Figure({ name, title, table, caption, children }: Props) {
  function saveSvg({ currentTarget }: Event): void {
    const figure = (currentTarget as Element).closest("figure") as HTMLElement;
    download(`${name}.svg`, figureSvg(figure), "image/svg+xml");
  }
  return (
    <figure class={`far far-${name}`} aria-label={title}>
      <div class="heading">
        <b>{title}</b>
        <Save format="CSV" what={title} save={() => downloadCsv(`${name}.csv`, ...table())} />
        <Save format="SVG" what={title} save={saveSvg} />
      </div>
      {children}
      {caption && <figcaption>{caption}</figcaption>}
    </figure>
  );
}

export function Save(props: { format: string; what: string; save: (event: Event) => void }) {
  const { format, what, save } = props;
  return (
    <button
      type="button"
      class="quiet"
      aria-label={`Download ${format}: ${what}`}
      data-unsaved
      onClick={save}
    >
      {format} <span aria-hidden="true">↓</span>
    </button>
  );
}

import type { ComponentChildren } from "preact";
import type { Scale } from "../../figures/axis";
import type { View } from "../explorer";
import type { Interval, Model } from "../study";
import { METHODS } from "../words";
import { ModelButton } from "./choices";
import "./model-rows.css";

export interface Column {
  heading: ComponentChildren;
  cell: (model: Model) => ComponentChildren;
  class?: "drawn" | "spare"; // a drawing takes the room that is left; a phone omits a spare column
}

/** A table with a row for each model, under the name of the method that made it. */
export function ModelRows({
  explorer,
  models,
  columns,
}: View & { models: Model[]; columns: Column[] }) {
  return (
    <table class="model-rows">
      <thead>
        <tr>
          <th scope="col">Model</th>
          {columns.map((column, place) => (
            <th key={place} scope="col" class={column.class}>
              {column.heading}
            </th>
          ))}
        </tr>
      </thead>
      {[...new Set(models.map(({ method }) => method))].map((method) => (
        <tbody key={method}>
          <tr class="group">
            <th scope="rowgroup" colSpan={1 + columns.filter((c) => c.class !== "spare").length}>
              {METHODS[method].group}
            </th>
          </tr>
          {models
            .filter((model) => model.method === method)
            .map((model) => (
              <tr
                key={model.name}
                class={`${method} ${model === explorer.model.value ? "chosen" : ""}`}
                data-model={model.name}
              >
                <th scope="row">
                  <ModelButton explorer={explorer} model={model} />
                </th>
                {columns.map((column, place) => (
                  <td key={place} class={column.class}>
                    {column.cell(model)}
                  </td>
                ))}
              </tr>
            ))}
        </tbody>
      ))}
    </table>
  );
}

/** The heading of a drawn column: its title, over its axis. */
export function Ticks(props: { title: string; scale: Scale; write: (tick: number) => string }) {
  const { title, scale, write } = props;
  return (
    <>
      {title}
      <span class="ticks" aria-hidden="true">
        {scale.ticks.map((tick) => (
          <span key={tick} style={{ left: scale.at(tick) }}>
            {write(tick)}
          </span>
        ))}
      </span>
    </>
  );
}

export function Whisker({ scale, interval }: { scale: Scale; interval: Interval }) {
  return (
    <g class="whisker">
      <line x1={scale.at(interval.low)} x2={scale.at(interval.high)} y1="50%" y2="50%" />
      <circle cx={scale.at(interval.estimate)} cy="50%" r={4.5} />
    </g>
  );
}

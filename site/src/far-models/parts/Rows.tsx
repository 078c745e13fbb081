/** Tables with a row for each model or feature, and a drawing in each row. */
import type { ComponentChildren } from "preact";
import { AcrossAxis, type Scale, scaleOver } from "../../figures/axis";
import type { View } from "../explorer";
import type { Interval, Model, Study } from "../study";
import { capital, families, gapText, gapTick, gapUnit } from "../words";
import { ModelButton } from "./choices";
import "./rows.css";

export interface Column<Item> {
  heading: ComponentChildren;
  cell: (item: Item) => ComponentChildren;
  drawn?: boolean; // a drawing takes the room that is left
}

interface Props<Item> {
  groups: [heading: string, items: Item[]][];
  columns: (Column<Item> | false)[]; // the first names the row
  row: (item: Item) => { name: string; tone: string; chosen?: boolean };
  longNames?: boolean;
}

export function Rows<Item>({ groups, row, ...props }: Props<Item>) {
  const columns = props.columns.filter((column) => column !== false);
  const [first, ...rest] = columns;
  const written = columns.filter(({ drawn }) => !drawn).length;
  const crowded = written > 4 || props.longNames;
  return (
    <table
      class={crowded ? "rows crowded" : "rows"}
      style={{ "--columns": crowded ? written - 2 : written }}
    >
      <thead>
        <tr>
          {columns.map(({ heading, drawn }, place) => (
            <th key={place} scope="col" class={drawn ? "drawn" : undefined}>
              {heading}
            </th>
          ))}
        </tr>
      </thead>
      {groups.map(([heading, items]) => (
        <tbody key={heading}>
          {heading && (
            <tr class="group">
              <th scope="rowgroup" colSpan={columns.length}>
                {heading}
              </th>
            </tr>
          )}
          {items.map((item) => {
            const { name, tone, chosen } = row(item);
            return (
              <tr key={name} class={`tone-${tone} ${chosen ? "chosen" : ""}`} data-row={name}>
                <th scope="row">{first.cell(item)}</th>
                {rest.map(({ cell, drawn }, place) => (
                  <td key={place} class={drawn ? "drawn" : undefined}>
                    {cell(item)}
                  </td>
                ))}
              </tr>
            );
          })}
        </tbody>
      ))}
    </table>
  );
}

/** A row for each model, under the name of its family. */
export function ModelRows(props: View & { models: Model[]; columns: (Column<Model> | false)[] }) {
  const { explorer, models, columns } = props;
  return (
    <Rows
      groups={families(explorer.study, models)}
      row={(model) => ({
        name: model.name,
        tone: model.role,
        chosen: model === explorer.model.value,
      })}
      columns={[
        { heading: "Model", cell: (model) => <ModelButton explorer={explorer} model={model} /> },
        ...columns,
      ]}
    />
  );
}

/** The heading of a drawn column: its title, over its axis. */
export function Ticks(props: { title: string; scale: Scale; write: (tick: number) => string }) {
  const { title, scale, write } = props;
  return (
    <>
      {title}
      <svg class="ticks" aria-hidden="true">
        <AcrossAxis scale={scale} write={write} />
      </svg>
    </>
  );
}

/** A column of intervals around a dashed zero. With a `margin`, all that is within it is green. */
export function gapColumn<Item>(
  study: Study,
  against: string,
  items: Item[],
  gapOf: (item: Item) => Interval | null,
  { margin = 0, repeats = (_: Item): number[] => [] } = {},
): Column<Item> {
  const gaps = items.flatMap((item) => gapOf(item) ?? []);
  const ends = [...gaps.flatMap(({ low, high }) => [low, high]), ...items.flatMap(repeats)];
  const scale = scaleOver([...ends, -1.2 * margin, margin / 3]);
  function cell(item: Item) {
    const gap = gapOf(item);
    if (!gap) return null;
    const edge = scale.at(-margin);
    return (
      <svg role="img" aria-label={gapText(study, gap)}>
        {margin > 0 && (
          <rect class="margin" x={edge} width={`${100 - Number.parseFloat(edge)}%`} height="100%" />
        )}
        <line class="reference" x1={scale.at(0)} x2={scale.at(0)} y2="100%" />
        <g class="whisker">
          <line x1={scale.at(gap.low)} x2={scale.at(gap.high)} y1="50%" y2="50%" />
          {repeats(item).map((value, at) => (
            <line
              key={at}
              class="repeat"
              x1={scale.at(value)}
              x2={scale.at(value)}
              y1="15%"
              y2="85%"
            />
          ))}
          <circle cx={scale.at(gap.estimate)} cy="50%" r={4.5} />
        </g>
      </svg>
    );
  }
  const title = `${capital(gapUnit(study))} ${against}`;
  return {
    heading: <Ticks title={title} scale={scale} write={(tick) => gapTick(study, tick)} />,
    drawn: true,
    cell,
  };
}

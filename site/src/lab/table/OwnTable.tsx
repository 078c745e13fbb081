/** Choose a CSV and its columns. The file is read here, and sent nowhere. */
import { useMemo, useState } from "preact/hooks";
import { counted } from "../../base/numbers";
import { Button, FileButton } from "../Button";
import { Dialog } from "../Dialog";
import { newId } from "../state/archive";
import { changeData, data } from "../state/store";
import { type Choice, guessColumns, type Reading, readColumns } from "./columns";
import type { Mark } from "./numbers";
import { decode, readSheet, type Sheet } from "./sheet";

const LARGEST_MB = 100;
const BAD_ROWS_SHOWN = 6;
const ROLES = { x: "Across (x)", y: "Up (y)", label: "Label" };

interface Opened {
  name: string;
  sheet: Sheet;
}

export function OwnTable() {
  const [opened, setOpened] = useState<Opened>();
  const { table } = data.value;

  async function open(file: File): Promise<void> {
    if (file.size > LARGEST_MB * 1e6) {
      throw new Error(
        `${file.name} is over ${LARGEST_MB} MB. Keep only the columns that you need.`,
      );
    }
    setOpened({ name: file.name, sheet: readSheet(decode(await file.arrayBuffer())) });
  }

  return (
    <>
      <FileButton accept=".csv,.tsv,.txt,text/csv" onFile={open}>
        Use your own table…
      </FileButton>
      <p class="muted hint">
        {table
          ? `${table.name}: ${counted(table.labels.length, "row")}; 60% train, 20% validate, 20% test.`
          : "A CSV with two columns of numbers and a label with two values."}{" "}
        It never leaves your browser.
      </p>
      {opened && <ColumnPicker {...opened} onClose={() => setOpened(undefined)} />}
    </>
  );
}

function ColumnPicker({ name, sheet, onClose }: Opened & { onClose: () => void }) {
  const [choice, setChoice] = useState(() => guessColumns(sheet));
  const choose = (changes: Partial<Choice>) => setChoice({ ...choice, ...changes });
  const reading = useMemo((): Reading | Error => {
    try {
      return readColumns(sheet, choice);
    } catch (error) {
      return error as Error;
    }
  }, [sheet, choice]);

  return (
    <Dialog title={`Columns of ${name}`} name="picker" onClose={onClose}>
      <div class="fields">
        {(["x", "y", "label"] as const).map((role) => (
          <label class="field" key={role}>
            <span>{ROLES[role]}</span>
            <select
              value={choice[role]}
              onChange={(event) => choose({ [role]: Number(event.currentTarget.value) })}
            >
              {sheet.header.map((column, index) => (
                <option key={index} value={index}>
                  {column}
                </option>
              ))}
            </select>
          </label>
        ))}
        <label class="field">
          <span>Decimal mark</span>
          <select onChange={(e) => choose({ mark: (e.currentTarget.value as Mark) || undefined })}>
            <option value="">as found</option>
            <option value=".">point (1.5)</option>
            <option value=",">comma (1,5)</option>
          </select>
        </label>
      </div>
      <p class="muted hint">{account(sheet, choice)}</p>
      {reading instanceof Error ? (
        <p class="problem" role="alert">
          {reading.message}
        </p>
      ) : (
        <Summary
          reading={reading}
          onSwap={() => choose({ swapped: !choice.swapped })}
          onUse={() => {
            changeData({ table: { ...reading.table, id: newId(), name } });
            onClose();
          }}
        />
      )}
    </Dialog>
  );
}

/** What became of the lines and columns that are not points. */
function account({ header, headerLine, titles }: Sheet, { x, y, label }: Choice): string {
  const unused = header.length - new Set([x, y, label]).size;
  return [
    headerLine ? `Line ${headerLine} names the columns.` : "No line names the columns.",
    titles > 0 && `Skipped: ${counted(titles, "line")} above the table.`,
    unused > 0 && `Not used: ${counted(unused, "other column")}.`,
  ]
    .filter(Boolean)
    .join(" ");
}

interface SummaryProps {
  reading: Reading;
  onSwap: () => void;
  onUse: () => void;
}

function Summary({ reading: { table, badRows }, onSwap, onUse }: SummaryProps) {
  const total = table.labels.length;
  const ofA = table.labels.filter(Boolean).length;
  const unlisted = badRows.length - BAD_ROWS_SHOWN;
  return (
    <>
      <p class="legend">
        <span class="swatch a">
          {table.classes[0]}: {counted(ofA, "row")} (F1's positive class)
        </span>
        <span class="swatch b">
          {table.classes[1]}: {counted(total - ofA, "row")}
        </span>
        <Button onClick={onSwap}>Swap</Button>
      </p>
      {badRows.length > 0 && (
        <div class="problem" role="alert">
          {badRows.slice(0, BAD_ROWS_SHOWN).map((problem) => (
            <p key={problem}>{problem}</p>
          ))}
          {unlisted > 0 && <p>And {counted(unlisted, "more row")}.</p>}
        </div>
      )}
      <Button primary onClick={onUse} disabled={!total}>
        {badRows.length > 0 ? `Leave out ${counted(badRows.length, "bad row")} and use` : "Use"}{" "}
        {counted(total, "row")}
      </Button>
    </>
  );
}

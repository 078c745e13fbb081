/** The teacher's side: hand out one link, take in what comes back, and show the whole class. */
import { batch, computed, signal } from "@preact/signals";
import { labUrl } from "../../base/lab-link";
import { counted, whole } from "../../base/numbers";
import { Projector } from "../../qr/Projector";
import { attempt, Button, FileButton } from "../Button";
import { CopyButton } from "../CopyButton";
import { Boundaries } from "../explore/Boundaries";
import { readLabFile } from "../Menu";
import { Swarm } from "../spread/Swarm";
import { dataKey, dataName } from "../state/data";
import { isFinished, isOwn, seriesOf } from "../state/fits";
import { linkFields } from "../state/link";
import { requestsFor } from "../state/requests";
import { allOf, running, task } from "../state/run";
import { DEFAULTS, dataOf, recipeNote, recipeOf } from "../state/settings";
import { changeData, currentKey, fits, settings, shelf, updateShelf } from "../state/store";
import { type Entry, LONGEST_PASTE, readPasted, readSaved } from "./entries";
import { gather } from "./gather";
import { LeftOut } from "./LeftOut";

const LONGEST_CODE = 2900; // the most that a QR code holds

const pasted = signal("");
const dropped = signal<Entry[]>([]);
const gathered = computed(() => {
  const lines: Entry[] =
    pasted.value.length > LONGEST_PASTE
      ? [{ place: "The text", problem: `It is over ${whole(LONGEST_PASTE)} letters long.` }]
      : readPasted(pasted.value);
  return gather([...lines, ...dropped.value], settings.value);
});

const classKeys = computed(() => new Set(shelf.value?.classroom));
const rows = computed(() => seriesOf(fits.value.filter(({ key }) => classKeys.value.has(key))));

function studentLink(): string {
  const own = settings.value;
  if (own.table) throw new Error("A link cannot carry your table. Ask the class for saved labs.");
  const network = { ...recipeOf(own), neurons: [own.neurons[0]], student: true };
  return labUrl({ ...linkFields({ ...DEFAULTS, ...dataOf(own), ...network }), replicates: null });
}

async function addFiles(...files: File[]): Promise<void> {
  const entries: Entry[] = [];
  for (const file of files) {
    try {
      entries.push({ place: file.name, ...readSaved(await readLabFile(file)) });
    } catch (error) {
      entries.push({ place: file.name, problem: (error as Error).message });
    }
  }
  dropped.value = [...dropped.value, ...entries];
}

/** Each fit is trained again from its seed, so nobody can send a better score than they got. */
function showClass(): Promise<void> {
  const { data, fits: planned } = gathered.value;
  batch(() => {
    if (dataKey(data) !== currentKey.value) changeData(data);
    updateShelf(data, { classroom: planned.map(({ key }) => key) });
  });
  const done = new Set(shelf.value?.fits.filter(isOwn).map(({ key }) => key));
  const requests = requestsFor(planned.filter(({ key }) => !done.has(key)));
  document.querySelector(".class-picture")?.scrollIntoView({ block: "nearest" });
  return task((train) => allOf(requests.map(train)));
}

export function ClassPanel() {
  const { fits: planned, repeats, leftOut } = gathered.value;
  const link = !settings.value.table && studentLink();
  const network = [counted(settings.value.neurons[0], "neuron"), recipeNote(settings.value)];
  return (
    // biome-ignore lint/a11y/noStaticElementInteractions: the file input does the same by keyboard
    <div
      class="classroom"
      onDragOver={(event) => event.dataTransfer?.types.includes("Files") && event.preventDefault()}
      onDrop={(event) => {
        const files = [...(event.dataTransfer?.files ?? [])];
        if (!files.length) return;
        event.preventDefault();
        void attempt(() => addFiles(...files));
      }}
    >
      <div class="collect">
        <h4>1. Send everyone one link</h4>
        <p>
          It trains one fit of {dataName(settings.value)} ({network.filter(Boolean).join(", ")})
          from a seed of their own.
        </p>
        <div class="row">
          <CopyButton text={studentLink}>Copy the students' link</CopyButton>
          {link && link.length < LONGEST_CODE && (
            <span class="qr">
              <Projector address={new URL(link)} title="One fit of your own" />
            </span>
          )}
        </div>
        <label>
          <h4>2. Paste their seeds or links</h4>
          <textarea
            rows={6}
            value={pasted.value}
            placeholder="Straight from a chat or a form. Names and times may stay in."
            onInput={(event) => {
              pasted.value = event.currentTarget.value;
            }}
          />
        </label>
        <div class="row">
          <FileButton accept=".json,application/json" multiple onFile={addFiles}>
            Add saved labs…
          </FileButton>
          {dropped.value.length ? (
            <Button
              onClick={() => {
                dropped.value = [];
              }}
            >
              Remove the {counted(dropped.value.length, "file")}
            </Button>
          ) : (
            <span class="muted">or drop them here</span>
          )}
        </div>
        <div class="row">
          <Button primary onClick={showClass} disabled={!planned.length || running.value}>
            Show the class
          </Button>
          <span role="status">
            {counted(planned.length, "fit")}
            {repeats > 0 && `, and ${counted(repeats, "repeat")} counted once`}
          </span>
        </div>
        <LeftOut entries={leftOut} />
      </div>
      <div class="class-picture">
        {rows.value.length ? (
          <>
            <Swarm series={rows.value} room={380} />
            <div class="gallery">
              {seriesOf(rows.value.flatMap((row) => row.fits).filter(isFinished)).map((row) => (
                <Boundaries {...row} key={row.key} />
              ))}
            </div>
          </>
        ) : (
          <p class="empty">The class will appear here: one dot and one boundary each.</p>
        )}
      </div>
    </div>
  );
}

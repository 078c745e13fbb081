/** Every fit that this browser has stored, a row for each visit and data set. */
import { batch } from "@preact/signals";
import { useEffect, useMemo, useState } from "preact/hooks";
import { counted, span } from "../base/numbers";
import { FitPlot } from "../figures/FitPlot";
import { Button } from "./Button";
import { Dialog } from "./Dialog";
import { allWork, type Work } from "./state/archive";
import { dataKey, dataName, truthOf } from "./state/data";
import { extremes, isOwn } from "./state/fits";
import { forget } from "./state/storage";
import { addShelves, changeData, currentKey, shelves } from "./state/store";

const PAGE = 20;
const when = new Intl.DateTimeFormat("en-GB", { dateStyle: "medium", timeStyle: "short" });

export function EarlierWork({ onClose }: { onClose: () => void }) {
  const [all, setAll] = useState<Work[] | Error>();
  const [shown, setShown] = useState(PAGE);
  const load = () => allWork().then(setAll, setAll);
  useEffect(() => void load(), []);
  // Where storage is blocked, this tab's fits on other data are all that there is.
  const here = [...shelves.value.values()].map((shelf) => ({ ...shelf, savedAt: 0, keys: [] }));
  const rows = (all instanceof Error ? here : (all ?? [])).filter(({ fits }) => fits.some(isOwn));

  return (
    <Dialog title="Earlier work" name="earlier" onClose={onClose}>
      {all instanceof Error && (
        <p class="problem">This browser's storage could not be read: {all.message}</p>
      )}
      {rows.slice(0, shown).map((work) => (
        <Row key={String(work.keys[0] ?? dataKey(work.data))} {...{ work, onClose, load }} />
      ))}
      {rows.length > shown && (
        <Button onClick={() => setShown(shown + PAGE)}>Show older work</Button>
      )}
      {all && !rows.length && (
        <p class="muted">Nothing yet. Every fit that you train is kept here.</p>
      )}
    </Dialog>
  );
}

function Row({ work, onClose, load }: { work: Work; onClose: () => void; load: () => unknown }) {
  const { data, savedAt } = work;
  const own = useMemo(() => work.fits.filter(isOwn), [work]);
  const { best } = extremes(own, ({ scores }) => scores.f1);
  const widths = [...new Set(own.map(({ neurons }) => neurons))].sort((a, b) => a - b);
  const inTab = new Set(shelves.value.get(dataKey(data))?.fits.map(({ key }) => key));
  const isOpen = own.every(({ key }) => inTab.has(key));
  const truth = truthOf(data);

  function open(): void {
    onClose();
    batch(() => {
      addShelves([{ data, fits: work.fits }]);
      changeData(data);
    });
  }

  async function remove(): Promise<void> {
    const question = `Delete ${counted(own.length, "fit")} for good? An open tab keeps those it has.`;
    if (!confirm(question)) return;
    await forget(work);
    load();
  }

  return (
    <div class="row">
      <FitPlot label="The best of these fits" weights={best.weights}>
        {truth && <path class="truth" d={truth.edge} />}
      </FitPlot>
      <span>
        <b>
          {counted(own.length, "fit")} on {dataName(data)}
        </b>
        <small>
          {widths.join(", ")} {String(widths) === "1" ? "neuron" : "neurons"}; F1{" "}
          {span(own.map(({ scores }) => scores.f1))}
        </small>
        {savedAt > 0 && <small class="muted">{when.format(savedAt)}</small>}
      </span>
      {isOpen && dataKey(data) === currentKey.value ? (
        <span class="badge">On show</span>
      ) : (
        <Button onClick={open}>Open</Button>
      )}
      {!isOpen && <Button onClick={remove}>Delete</Button>}
    </div>
  );
}

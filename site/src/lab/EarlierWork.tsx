import { useEffect, useState } from "preact/hooks";
import { counted } from "../base/numbers";
import { Button } from "./Button";
import { Dialog } from "./Dialog";
import { dataName } from "./state/data";
import { readLab } from "./state/saved";
import { earlierLabs, forgetLab, type Kept, openLab } from "./state/storage";
import { changeData, currentKey, shelves } from "./state/store";

/** Fits that are not on show: this lab's on other data, and those of other tabs and visits. */
export function EarlierWork({ onClose }: { onClose: () => void }) {
  const [labs, setLabs] = useState<[string, Kept][] | "blocked">([]);
  useEffect(() => {
    earlierLabs().then(setLabs, () => setLabs("blocked"));
  }, []);
  const others = [...shelves.value].filter(
    ([key, { fits }]) => key !== currentKey.value && fits.length,
  );
  const thenClose = (action: () => void) => () => {
    onClose();
    action();
  };

  return (
    <Dialog title="Earlier work" name="earlier" onClose={onClose}>
      <h4>In this lab, on other data</h4>
      {others.map(([key, { data, fits }]) => (
        <div class="row" key={key}>
          <span>
            {counted(fits.length, "fit")} on {dataName(data)}
          </span>
          <Button onClick={thenClose(() => changeData(data))}>Show</Button>
        </div>
      ))}
      {!others.length && <p class="muted">Nothing yet.</p>}

      <h4>From other tabs and visits</h4>
      {labs === "blocked" ? (
        <p class="muted">This browser's storage is blocked.</p>
      ) : (
        labs.map(([key, { lab, fits, name, savedAt }]) => (
          <div class="row" key={key}>
            <span>
              {counted(fits, "fit")}, last on {name}
              <small class="muted">{new Date(savedAt).toLocaleString()}</small>
            </span>
            <Button onClick={thenClose(() => openLab(readLab(lab)))}>Open</Button>
            <Button
              onClick={async () => {
                if (!confirm(`Delete ${counted(fits, "fit")} for good?`)) return;
                await forgetLab(key);
                setLabs(await earlierLabs());
              }}
            >
              Delete
            </Button>
          </div>
        ))
      )}
      {!labs.length && <p class="muted">Nothing yet.</p>}
    </Dialog>
  );
}

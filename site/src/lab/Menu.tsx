/** Saving, opening, sharing and handing in. */
import { useEffect, useRef, useState } from "preact/hooks";
import { download } from "../base/download";
import { Button, FileButton } from "./Button";
import { EarlierWork } from "./EarlierWork";
import { HandIn } from "./export/HandIn";
import { downloadPoints } from "./export/tables";
import { readLab, writeLab } from "./state/saved";
import { currentLab, openLab, unsaved } from "./state/storage";
import { notice, selected } from "./state/store";

const LARGEST_LAB_MB = 200;

export function saveLab(): void {
  download("many-fits-lab.json", writeLab(currentLab()), "application/json");
  unsaved.value = false;
}

async function openFile(file: File): Promise<void> {
  if (file.size > LARGEST_LAB_MB * 1e6) {
    throw new Error(`This file is over ${LARGEST_LAB_MB} MB, so it is not a saved lab.`);
  }
  openLab(readLab(await file.text()));
  notice.value = { text: `Opened ${file.name}.` };
}

export function Menu() {
  const [dialog, setDialog] = useState<"earlier" | "hand-in">();
  const menu = useRef<HTMLDetailsElement>(null);
  useEffect(() => {
    const close = ({ target, key }: Event & { key?: string }) => {
      const onSummary = target instanceof Element && target.matches(".menu summary");
      if (key ? key === "Escape" : !onSummary) menu.current?.removeAttribute("open");
    };
    addEventListener("click", close);
    addEventListener("keydown", close);
  }, []);
  return (
    <div class="menu">
      <details ref={menu}>
        <summary>Save and open</summary>
        <div class="card">
          <Button onClick={saveLab}>Save lab</Button>
          <FileButton accept=".json,application/json" onFile={openFile}>
            Open a saved lab…
          </FileButton>
          <Button onClick={() => setDialog("earlier")}>Earlier work…</Button>
          <Button onClick={() => downloadPoints("train")}>Training data (.csv)</Button>
          <Button onClick={() => downloadPoints("test")}>Test data (.csv)</Button>
          <Button onClick={() => setDialog("hand-in")} disabled={!selected.value}>
            Hand in
          </Button>
        </div>
      </details>
      {dialog === "earlier" && <EarlierWork onClose={() => setDialog(undefined)} />}
      {dialog === "hand-in" && <HandIn onClose={() => setDialog(undefined)} />}
    </div>
  );
}

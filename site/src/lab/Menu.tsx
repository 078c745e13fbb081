/** Sharing, downloading, saving, opening and handing in. */
import type { ComponentChildren } from "preact";
import { useEffect, useRef, useState } from "preact/hooks";
import { download } from "../base/download";
import { percent } from "../base/numbers";
import { Button, FileButton } from "./Button";
import { CopyButton } from "./CopyButton";
import { FigureButtons } from "./export/figure";
import { downloadNotebook, downloadScript, downloadWeights } from "./export/model";
import { downloadFits, downloadPoints } from "./export/tables";
import { imported, onDemand } from "./OnDemand";
import { shareLink } from "./state/address";
import { type Fit, isFinished, worstFirst } from "./state/fits";
import { type Lab, readLab, writeLab } from "./state/saved";
import { currentLab, openLab, unsaved } from "./state/storage";
import {
  allows,
  finished,
  namesSeeds,
  notice,
  scoreOf,
  selected,
  settings,
  shows,
} from "./state/store";

const LARGEST_LAB_MB = 200;

const EarlierWork = onDemand(async () => (await import("./EarlierWork")).EarlierWork);
const HandIn = onDemand(async () => (await import("./export/HandIn")).HandIn);

export function saveLab(): void {
  download("many-fits-lab.json", writeLab(currentLab()), "application/json");
  unsaved.value = false;
}

export async function readLabFile(file: File): Promise<Lab> {
  if (file.size > LARGEST_LAB_MB * 1e6) {
    throw new Error(`This file is over ${LARGEST_LAB_MB} MB, so it is not a saved lab.`);
  }
  return readLab(await file.text());
}

async function openFile(file: File): Promise<void> {
  const lab = await readLabFile(file);
  const { student, hide, lock } = settings.value; // how the screen is laid out is up to the link
  openLab({ ...lab, settings: { ...lab.settings, student, hide, lock } });
  notice.value = { text: `Opened ${file.name}.` };
}

async function downloadGif(): Promise<void> {
  const { downloadGif } = await imported(import("./export/gif"));
  await downloadGif(worstFirst(finished.value, scoreOf), (share) => {
    notice.value = { text: `Drawing the GIF: ${percent(share)}` };
  });
  notice.value = undefined;
}

export function Menu() {
  const [dialog, setDialog] = useState<"earlier" | "hand-in">();
  const close = () => setDialog(undefined);
  return (
    <div class="menu" hidden={!shows("menu") || !namesSeeds.value}>
      {!settings.value.student && <CopyButton text={shareLink}>Copy link</CopyButton>}
      <Dropdown title="Download">
        <Downloads />
      </Dropdown>
      <Dropdown title="Save and open">
        <Button onClick={saveLab}>Save lab</Button>
        {/* Both would change the data. */}
        {allows("boundary") && (
          <>
            <FileButton accept=".json,application/json" onFile={openFile}>
              Open a saved lab…
            </FileButton>
            <Button onClick={() => setDialog("earlier")}>Earlier work…</Button>
          </>
        )}
        <Button onClick={() => setDialog("hand-in")} disabled={!selected.value}>
          Hand in
        </Button>
      </Dropdown>
      {dialog === "earlier" && <EarlierWork onClose={close} />}
      {dialog === "hand-in" && <HandIn onClose={close} />}
    </div>
  );
}

function Downloads() {
  const fit = selected.value;
  const ofFit = (label: string, act: (fit: Fit) => unknown) => (
    <Button onClick={() => fit && act(fit)} disabled={!fit || !isFinished(fit)}>
      {label}
    </Button>
  );
  return (
    <>
      <h4>All the fits</h4>
      <Button onClick={downloadFits} disabled={!finished.value.length}>
        Download CSV
      </Button>
      <Button onClick={downloadGif} disabled={finished.value.length < 2}>
        Download GIF
      </Button>
      <Picture of=".fits .swarm" name="spread" disabled={!fit || !shows("spread")} />
      <h4>The selected fit</h4>
      {ofFit("Download PyTorch script", downloadScript)}
      {ofFit("Notebook (.ipynb)", downloadNotebook)}
      {ofFit("Weights (.json)", downloadWeights)}
      <Picture of=".selected .figure" name="fit" disabled={!fit || !shows("selected")} />
      <h4>The points</h4>
      <Button onClick={() => downloadPoints("train")}>Training data (.csv)</Button>
      <Button onClick={() => downloadPoints("test")}>Test data (.csv)</Button>
    </>
  );
}

function Picture({ of, ...rest }: { of: string; name: string; disabled: boolean }) {
  const holder = {
    get current() {
      return document.querySelector<HTMLElement>(of);
    },
  };
  return (
    <div class="picture">
      <span>Picture</span>
      <FigureButtons of={holder} {...rest} />
    </div>
  );
}

/** Its buttons are always in the page. Escape closes it, as does a click anywhere. */
function Dropdown({ title, children }: { title: string; children: ComponentChildren }) {
  const menu = useRef<HTMLDetailsElement>(null);
  useEffect(() => {
    const close = ({ target, key }: Event & { key?: string }) => {
      const summary = menu.current?.querySelector("summary");
      if (!menu.current?.open || (key ? key !== "Escape" : target === summary)) return;
      if (menu.current.contains(document.activeElement)) summary?.focus();
      menu.current.open = false;
    };
    addEventListener("click", close);
    addEventListener("keydown", close);
  }, []);
  return (
    <details ref={menu}>
      <summary>{title}</summary>
      <div class="card">{children}</div>
    </details>
  );
}

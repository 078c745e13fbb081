import { useRef, useState } from "preact/hooks";
import { download } from "../base/download";
import { scriptOf } from "./script";
import type { Session } from "./session";
import { readFile } from "./sharing";

const WHEN = new Intl.DateTimeFormat("en", { dateStyle: "medium", timeStyle: "medium" });

export interface Sharing {
  link: () => string;
  receive: (code: string, from: string) => void;
}

/** Keeping, opening and going back. Without `sharing`, a file opens in this editor. */
export function FileButtons({ session, sharing }: { session: Session; sharing?: Sharing }) {
  const { draft, doc, config } = session;
  const picker = useRef<HTMLInputElement>(null);
  const [said, say] = useState<{ text: string; code: string }>();
  const code = draft.code.value;
  const others = draft.others();

  function save(): void {
    const trains = doc.exercise?.trains !== false;
    download("your_code.py", trains ? scriptOf(code, session.settings.value, config) : code);
  }

  async function open(input: HTMLInputElement): Promise<void> {
    const file = input.files?.[0];
    try {
      if (file) (sharing ?? session).receive(await readFile(file), "a file");
    } catch (error) {
      say({ text: (error as Error).message, code });
    }
    input.value = ""; // so that the same file can be chosen again
  }

  async function copy(link: string): Promise<void> {
    try {
      await navigator.clipboard.writeText(link);
      say({ text: "Copied. The link holds this code and these settings.", code });
    } catch {
      say({ text: `Copy this link: ${link}`, code });
    }
  }

  return (
    <div class="row code-files">
      <button type="button" class="button" onClick={save}>
        Download script
      </button>
      <button type="button" class="button" onClick={() => picker.current?.click()}>
        Open a file
      </button>
      <input
        ref={picker}
        type="file"
        accept=".py,text/plain"
        hidden
        onChange={({ currentTarget }) => open(currentTarget)}
      />
      {sharing && (
        <button type="button" class="button" onClick={() => copy(sharing.link())}>
          Copy link
        </button>
      )}
      <button
        type="button"
        class="button"
        disabled={code === doc.code}
        onClick={() => draft.replace(doc.code)}
      >
        Start again
      </button>
      {others.length > 0 && (
        <select
          aria-label="Earlier edits"
          value=""
          onChange={({ currentTarget }) => draft.replace(others[Number(currentTarget.value)].code)}
        >
          <option value="">Earlier edits</option>
          {others.map(({ savedAt }, place) => (
            <option key={savedAt} value={place}>
              {WHEN.format(savedAt)}
            </option>
          ))}
        </select>
      )}
      <span role="status" class="code-files-said">
        {draft.unsaved.value && "This browser is not keeping your edits. Download the script. "}
        {said?.code === code && said.text}
      </span>
    </div>
  );
}

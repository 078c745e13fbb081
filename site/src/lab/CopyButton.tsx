import { useEffect, useState } from "preact/hooks";
import { Button } from "./Button";
import { Dialog } from "./Dialog";

const THANKS_MS = 2000;

interface Props {
  text: () => string;
  primary?: boolean;
  children: string;
}

/** Plain HTTP and most frames give a page no clipboard. There it shows the text to copy by hand. */
export function CopyButton({ text, primary, children }: Props) {
  const [copied, setCopied] = useState(false);
  const [byHand, setByHand] = useState<string>();
  useEffect(() => {
    const timer = setTimeout(() => setCopied(false), THANKS_MS);
    return () => clearTimeout(timer);
  }, [copied]);

  async function copy(): Promise<void> {
    const value = text();
    try {
      await navigator.clipboard.writeText(value);
      setCopied(true);
    } catch {
      setByHand(value);
    }
  }

  return (
    <>
      <Button onClick={copy} primary={primary} label={children}>
        {copied ? "Copied ✓" : children}
      </Button>
      <span class="visually-hidden" role="status">
        {copied && "Copied."}
      </span>
      {byHand && (
        <Dialog title={children} name="copy" onClose={() => setByHand(undefined)}>
          <label class="field">
            <span>This page may not use the clipboard, so copy it from here.</span>
            <textarea
              readOnly
              autofocus
              rows={4}
              value={byHand}
              onFocus={(event) => event.currentTarget.select()}
            />
          </label>
        </Dialog>
      )}
    </>
  );
}

import { useEffect, useRef, useState } from "preact/hooks";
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
  const field = useRef<HTMLTextAreaElement>(null);
  useEffect(() => field.current?.select(), [byHand]);
  useEffect(() => {
    const timer = setTimeout(() => setCopied(false), THANKS_MS);
    return () => clearTimeout(timer);
  }, [copied]);

  async function copy(): Promise<void> {
    const value = text();
    if (window.parent !== window || !navigator.clipboard) return setByHand(value);
    await navigator.clipboard.writeText(value).then(
      () => setCopied(true),
      () => setByHand(value),
    );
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
            <textarea readOnly ref={field} rows={4} value={byHand} />
          </label>
        </Dialog>
      )}
    </>
  );
}

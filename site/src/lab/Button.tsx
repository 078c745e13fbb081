import type { ComponentChildren } from "preact";
import { useRef } from "preact/hooks";
import { complain } from "./state/store";

interface Props {
  onClick: () => unknown;
  children: ComponentChildren;
  disabled?: boolean;
  hidden?: boolean;
  pressed?: boolean;
  primary?: boolean;
  label?: string;
  once?: boolean; // a double click counts as one, as it always does on a primary button
}

/** Whatever goes wrong in `onClick` is shown as a notice. */
export function Button(props: Props) {
  const { onClick, children, disabled, hidden, pressed, primary, label, once = primary } = props;
  return (
    <button
      type="button"
      class={primary ? "button primary" : "button"}
      disabled={disabled}
      hidden={hidden}
      aria-pressed={pressed}
      aria-label={label}
      // Leaving a field applies its text, which can move the page between the press and the release.
      onMouseDown={(event) => isTyping() && event.preventDefault()}
      onClick={({ currentTarget, detail }) => {
        if (isTyping()) currentTarget.focus({ preventScroll: true });
        if (!(once && detail > 1)) void attempt(onClick);
      }}
    >
      {children}
    </button>
  );
}

interface FileProps {
  accept: string;
  multiple?: boolean;
  onFile: (...files: File[]) => Promise<void>;
  children: string;
}

export function FileButton({ accept, multiple, onFile, children }: FileProps) {
  const input = useRef<HTMLInputElement>(null);
  return (
    <>
      <Button onClick={() => input.current?.click()}>{children}</Button>
      <input
        ref={input}
        type="file"
        accept={accept}
        multiple={multiple}
        hidden
        onChange={({ currentTarget }) => {
          const files = [...(currentTarget.files ?? [])];
          if (files.length) void attempt(() => onFile(...files));
          currentTarget.value = ""; // so that the same file can be chosen again
        }}
      />
    </>
  );
}

export function isTyping(): boolean {
  return Boolean(document.activeElement?.matches("input[type=text], textarea"));
}

export async function attempt(action: () => unknown): Promise<void> {
  try {
    await action();
  } catch (error) {
    complain(error);
  }
}

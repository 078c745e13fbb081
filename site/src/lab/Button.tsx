import type { ComponentChildren } from "preact";
import { useRef } from "preact/hooks";
import { complain } from "./state/store";

interface Props {
  onClick: () => unknown;
  children: ComponentChildren;
  disabled?: boolean;
  pressed?: boolean;
  primary?: boolean;
  label?: string;
}

/** Whatever goes wrong in `onClick` is shown as a notice. */
export function Button({ onClick, children, disabled, pressed, primary, label }: Props) {
  return (
    <button
      type="button"
      class={primary ? "button primary" : "button"}
      disabled={disabled}
      aria-pressed={pressed}
      aria-label={label}
      onClick={() => attempt(onClick)}
    >
      {children}
    </button>
  );
}

interface FileProps {
  accept: string;
  onFile: (file: File) => Promise<void>;
  children: string;
}

export function FileButton({ accept, onFile, children }: FileProps) {
  const input = useRef<HTMLInputElement>(null);
  return (
    <>
      <Button onClick={() => input.current?.click()}>{children}</Button>
      <input
        ref={input}
        type="file"
        accept={accept}
        hidden
        onChange={({ currentTarget }) => {
          const file = currentTarget.files?.[0];
          if (file) void attempt(() => onFile(file));
          currentTarget.value = ""; // so that the same file can be chosen again
        }}
      />
    </>
  );
}

async function attempt(action: () => unknown): Promise<void> {
  try {
    await action();
  } catch (error) {
    complain(error);
  }
}

import { Button } from "../Button";
import { checkFields } from "../design/Field";
import { running } from "../state/run";
import { findDifferentFit } from "../state/training";

/** It stays enabled while a run is on, so that it keeps the keyboard's focus for the next press. */
export function FarButton({ primary, before }: { primary?: boolean; before?: () => void }) {
  function find(): Promise<void> {
    checkFields();
    before?.();
    return findDifferentFit();
  }
  return (
    <span class={running.value ? "far-button waiting" : "far-button"}>
      <Button once primary={primary} onClick={find}>
        Find a different fit
      </Button>
    </span>
  );
}

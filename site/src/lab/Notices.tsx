import { Button } from "./Button";
import { saveLab } from "./Menu";
import { hasWork, unsaved } from "./state/storage";
import { type Notice, namesSeeds, notice, pool } from "./state/store";

const isFramed = window.parent !== window;

export function Notices() {
  const failure = pool.failure.value;
  const told = notice.value?.text === failure;
  return (
    <div class="notices">
      {notice.value && (
        <Message
          {...notice.value}
          onDismiss={() => {
            notice.value = undefined;
          }}
        />
      )}
      {failure && !told && (
        <Message text={failure} isError action={{ label: "Try again", run: () => pool.start() }} />
      )}
      {unsaved.value && !isFramed && (
        <Message
          text="This browser's storage is full or blocked, so a reload would lose your work."
          action={{ label: "Save it as a file", run: saveLab }}
        />
      )}
    </div>
  );
}

/** Inside another site's page, Safari empties the lab's storage when the session ends. */
export function FrameWarning() {
  if (!isFramed || !hasWork.value || !namesSeeds.value) return null;
  return (
    <p class="frame-warning row muted">
      Inside another page, your browser may not keep this work.
      <Button onClick={saveLab}>Save lab</Button>
    </p>
  );
}

function Message({ text, isError, action, onDismiss }: Notice & { onDismiss?: () => void }) {
  return (
    <div class={isError ? "notice error" : "notice"} role="alert">
      <span>{text}</span>
      {action && (
        <Button
          onClick={() => {
            onDismiss?.();
            return action.run();
          }}
        >
          {action.label}
        </Button>
      )}
      {onDismiss && (
        <Button onClick={onDismiss} label="Dismiss">
          ✕
        </Button>
      )}
    </div>
  );
}

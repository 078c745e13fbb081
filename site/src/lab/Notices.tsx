import { Button } from "./Button";
import { saveLab } from "./Menu";
import { unsaved } from "./state/storage";
import { type Notice, notice, pool } from "./state/store";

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
      {unsaved.value && (
        <Message
          text="This browser's storage is full or blocked, so a reload would lose your work."
          action={{ label: "Save it as a file", run: saveLab }}
        />
      )}
    </div>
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
            action.run();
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

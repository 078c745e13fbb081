import type { ComponentChildren } from "preact";
import { useId, useState } from "preact/hooks";

interface Props {
  title: string;
  name: string; // its class, which places it on the page
  help: ComponentChildren;
  hidden?: boolean;
  tools?: ComponentChildren;
  children: ComponentChildren;
}

export function Card({ title, name, help, hidden, tools, children }: Props) {
  const [helping, setHelping] = useState(false);
  const helpId = useId();
  return (
    <div class={`card ${name}`} hidden={hidden}>
      <div class="card-head">
        <h3>{title}</h3>
        {tools}
        <button
          type="button"
          class="help-button"
          aria-label={`Help: ${title}`}
          aria-expanded={helping}
          aria-controls={helpId}
          onClick={() => setHelping(!helping)}
        >
          ?
        </button>
      </div>
      <p id={helpId} class="help" hidden={!helping}>
        {help}
      </p>
      {children}
    </div>
  );
}

import { useRef } from "preact/hooks";
import { encode } from "uqr";
import "./qr.css";

const QUIET_ZONE = 4; // modules of white around a code, as the standard asks

function Code({ modules }: { modules: boolean[][] }) {
  const squares = modules.flatMap((row, y) =>
    row.map((dark, x) => (dark ? `M${x} ${y}h1v1h-1z` : "")),
  );
  return (
    <svg viewBox={`0 0 ${modules.length} ${modules.length}`} aria-hidden="true">
      <path d={squares.join("")} />
    </svg>
  );
}

/** A small code that fills the screen when it is clicked. Put it in a <span class="qr">. */
export function Projector({ address, title }: { address: URL; title: string }) {
  const dialog = useRef<HTMLDialogElement>(null);
  const modules = encode(address.href, { ecc: "L", border: QUIET_ZONE }).data;
  const name = title ? `QR code for “${title}”` : "QR code";
  return (
    <>
      <button type="button" title={`Show the ${name}`} onClick={() => dialog.current?.showModal()}>
        <Code modules={modules} />
      </button>
      <dialog ref={dialog} aria-label={name}>
        <Code modules={modules} />
        <form method="dialog">
          <strong>{title || "Scan to open"}</strong>
          <span class="qr-address">{address.href}</span>
          {["localhost", "127.0.0.1"].includes(address.hostname) && (
            <span>This address works only on this computer. Publish the site for a class.</span>
          )}
          <button type="submit" class="button large">
            Close
          </button>
        </form>
      </dialog>
    </>
  );
}

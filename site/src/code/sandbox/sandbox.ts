/**
 * One Python that the browser keeps apart from everything else.
 *
 * Its frame has an origin of its own, so it cannot see the site's storage. The frame's policy
 * allows no request at all, and its worker inherits that policy. The page hands over every byte.
 * Students' code runs only in the worker, which has no way to navigate or to open a window.
 */
import type { Parts } from "../../python/protocol";
import type { Message } from "./protocol";

const POLICY = [
  "default-src 'none'",
  "script-src 'unsafe-inline' 'unsafe-eval' data:",
  "worker-src data:",
].join("; ");

// Chromium starts no module worker from a blob here, and Pyodide runs in no other kind.
const FRAME = `<!doctype html>
<meta http-equiv="Content-Security-Policy" content="${POLICY}">
<script>
onmessage = ({ source, data, ports: [port, failure] }) => {
  if (source !== parent) return;
  onmessage = null;
  window.worker = new Worker("data:text/javascript," + encodeURIComponent(data), { type: "module" });
  worker.onerror = () => failure.postMessage("");
  worker.postMessage("", [port]);
};
</script>`;

export class Sandbox {
  private readonly frame = document.createElement("iframe");
  private readonly channel = new MessageChannel();
  private readonly failure = new MessageChannel();
  private asking?: { show?: (text: string) => void; end: (reply: string | Error) => void };

  constructor(script: string) {
    this.channel.port1.onmessage = ({ data }: MessageEvent<Message>) => {
      if ("printed" in data) this.asking?.show?.(String(data.printed));
      else this.asking?.end("reply" in data ? String(data.reply) : new Error(data.crashed));
    };
    this.failure.port1.onmessage = () => this.asking?.end(new Error("The worker failed."));
    this.frame.setAttribute("sandbox", "allow-scripts");
    // Chromium gives a hidden frame's process a low priority, so this one is a pixel on the screen.
    this.frame.style.cssText =
      "position: fixed; top: 0; left: 0; width: 1px; height: 1px; border: 0";
    this.frame.inert = true;
    this.frame.title = "Python";
    this.frame.srcdoc = FRAME;
    const ports = [this.channel.port2, this.failure.port2];
    const handOver = () => this.frame.contentWindow?.postMessage(script, "*", ports);
    this.frame.addEventListener("load", handOver, { once: true });
    document.body.append(this.frame);
  }

  /** Ask one thing at a time: first with the runtime's parts, and then with requests. */
  ask(request: Parts | string, show?: (text: string) => void): Promise<string> {
    return new Promise((resolve, reject) => {
      const end = (reply: string | Error) => {
        this.asking = undefined;
        if (reply instanceof Error) reject(reply);
        else resolve(reply);
      };
      this.asking = { show, end };
      this.channel.port1.postMessage(request);
    });
  }

  /** A worker cannot be interrupted, but it ends with its frame. */
  destroy(): void {
    this.channel.port1.close();
    this.frame.remove();
    this.asking?.end(new Error("The worker was ended."));
  }
}

/** The script of a sandboxed worker. The build bundles it alone, since it can import nothing. */
import { strFromU8, unzipSync } from "fflate";
import { boot } from "../../python/boot";
import type { Parts } from "../../python/protocol";
import type { Message } from "./protocol";

const REST = "/rest";

/** In a worker that has no origin, WebKit neither imports a blob nor reliably reads one. */
function dataUrl(script: ArrayBuffer): string {
  return `data:text/javascript,${encodeURIComponent(strFromU8(new Uint8Array(script)))}`;
}

self.onmessage = ({ ports: [port] }) => {
  const post = (message: Message) => port.postMessage(message);
  let answer: (request: string, show: (text: string) => void) => string;
  port.onmessage = async ({ data }) => {
    try {
      if (answer) return post({ reply: answer(data, (printed) => post({ printed })) });
      answer = await start(data);
      post({ reply: "" });
    } catch (error) {
      post({ crashed: String(error) });
    }
  };
};

async function start(parts: Parts) {
  const python = await boot(parts, {}, dataUrl);
  const write = (folder: string, files: Record<string, Uint8Array | string>) => {
    for (const [name, content] of Object.entries(files)) {
      const path = `${folder}/${name}`;
      python.FS.mkdirTree(path.slice(0, path.lastIndexOf("/")));
      python.FS.writeFile(path, content);
    }
  };
  write(REST, unzipSync(new Uint8Array(parts["rest.zip"])));
  write(python.FS.cwd(), JSON.parse(strFromU8(new Uint8Array(parts["editor.json"]))));
  python.pyimport("pywasm.editor.rest").import_from(REST);
  const worker = python.pyimport("pywasm.editor.worker");
  worker.warm_up();
  return worker.answer;
}

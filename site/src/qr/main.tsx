/** Draw each of the page's QR codes. Only the browser knows the address that they must hold. */
import { render } from "preact";
import { Projector } from "./Projector";

for (const holder of document.querySelectorAll<HTMLElement>("[data-qr]")) {
  const { qr = "", title = "" } = holder.dataset;
  const address = new URL(qr, location.origin + location.pathname);
  render(<Projector address={address} title={title} />, holder);
}

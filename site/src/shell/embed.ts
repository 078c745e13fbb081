/** A page opened with embed=1 passes that on to the site's other pages. */
import { siteUrl } from "../base/page";

export function keepEmbedded(): void {
  if (!document.documentElement.classList.contains("embedded")) return;
  // At the click, so that it covers the links that figures draw later.
  addEventListener("click", passOn, { capture: true });
}

function passOn({ target }: MouseEvent): void {
  const link = target instanceof Element ? target.closest("a[href]") : null;
  if (!link || link.matches("[download], [target]")) return;
  const address = new URL(link.getAttribute("href") ?? "", location.href);
  const isPage = address.href.startsWith(siteUrl("")) && address.pathname.endsWith("/");
  if (!isPage || address.searchParams.has("embed")) return;
  address.search += `${address.search && "&"}embed=1`;
  link.setAttribute("href", address.href);
}

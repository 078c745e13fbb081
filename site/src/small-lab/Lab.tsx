import { siteUrl } from "../base/page";
import "./small-lab.css";

/** The lab in a frame. It starts Python only once the reader has scrolled near it. */
export function Lab({ link, height }: { link: string; height: number | null }) {
  return (
    <iframe
      class="small-lab"
      title="The lab"
      loading="lazy"
      src={siteUrl(link)}
      height={height ?? 560}
      onLoad={({ currentTarget: frame }) => {
        followTheme(frame);
        if (height === null) fitToLab(frame);
      }}
    />
  );
}

function followTheme(frame: HTMLIFrameElement): void {
  const name = "data-md-color-scheme";
  new MutationObserver(() =>
    frame.contentDocument?.body.setAttribute(name, document.body.getAttribute(name) ?? ""),
  ).observe(document.body, { attributeFilter: [name] });
}

/** Keep the frame as tall as the lab, so that the reader scrolls the page and not the frame. */
function fitToLab(frame: HTMLIFrameElement): void {
  const page = frame.contentDocument?.querySelector<HTMLElement>(".page");
  const lab = page?.querySelector<HTMLElement>("#lab");
  if (!page || !lab) return;
  page.style.paddingBottom = "0.5rem";
  lab.style.minHeight = "0";
  new ResizeObserver(() => {
    const bottom = page.getBoundingClientRect().bottom + (frame.contentWindow?.scrollY ?? 0);
    frame.height = String(Math.ceil(bottom));
  }).observe(page);
}

import { siteUrl } from "../base/page";
import "./small-lab.css";

/** The lab in a frame. It starts Python only once the reader has scrolled near it. */
export function Lab({ link, height }: { link: string; height: number }) {
  return (
    <iframe class="small-lab" title="The lab" loading="lazy" src={siteUrl(link)} height={height} />
  );
}

/** A figure on the page, as a file that looks the same anywhere. */
import type { RefObject } from "preact";
import { download } from "../../base/download";
import { Button } from "../Button";

const PNG_WIDTH = 1600;
const STYLES = [
  ..."fill fill-opacity fill-rule opacity paint-order vector-effect".split(" "),
  ..."stroke stroke-dasharray stroke-linecap stroke-linejoin stroke-opacity stroke-width".split(
    " ",
  ),
  ..."font-family font-size font-weight text-anchor".split(" "),
];

interface Props {
  of: RefObject<HTMLElement | null>; // holds the figure's SVG
  name: string;
  disabled?: boolean;
}

export function FigureButtons({ of, name, disabled }: Props) {
  const figure = () => of.current?.querySelector("svg") as SVGSVGElement;
  return (
    <div class="row actions">
      <Button
        label={`SVG of the ${name}`}
        disabled={disabled}
        onClick={() => download(`${name}.svg`, standalone(figure()), "image/svg+xml")}
      >
        SVG
      </Button>
      <Button
        label={`PNG of the ${name}`}
        disabled={disabled}
        onClick={async () => download(`${name}.png`, await picture(figure()), "image/png")}
      >
        PNG
      </Button>
    </div>
  );
}

/** The SVG's text, with the page's styles written into it. */
function standalone(svg: SVGSVGElement): string {
  const copy = svg.cloneNode(true) as SVGSVGElement;
  const originals = svg.querySelectorAll("*");
  copy.querySelectorAll("*").forEach((element, index) => {
    const style = getComputedStyle(originals[index]);
    element.setAttribute("style", STYLES.map((s) => `${s}:${style.getPropertyValue(s)}`).join(";"));
  });
  const { width, height } = svg.getBoundingClientRect();
  copy.setAttribute("width", String(width));
  copy.setAttribute("height", String(height));
  copy.style.background = getComputedStyle(svg).getPropertyValue("--card");
  return new XMLSerializer().serializeToString(copy);
}

async function picture(svg: SVGSVGElement): Promise<Blob> {
  const image = new Image();
  image.src = `data:image/svg+xml,${encodeURIComponent(standalone(svg))}`;
  await image.decode();
  const canvas = new OffscreenCanvas(
    PNG_WIDTH,
    Math.round((PNG_WIDTH * image.height) / image.width),
  );
  canvas.getContext("2d")?.drawImage(image, 0, 0, canvas.width, canvas.height);
  return canvas.convertToBlob();
}

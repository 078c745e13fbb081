/** A figure on the page, as a file that looks the same anywhere. */
import type { RefObject } from "preact";
import { download } from "../../base/download";
import { Button } from "../Button";

const PNG_WIDTH = 1600;
const STYLES = [
  ..."fill fill-opacity fill-rule opacity paint-order display visibility overflow".split(" "),
  ..."stroke stroke-dasharray stroke-linecap stroke-linejoin stroke-opacity stroke-width".split(
    " ",
  ),
  ..."font-family font-size font-weight text-anchor dominant-baseline".split(" "),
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

/** The SVG's text, with the page's styles written into it, on the page's background. */
function standalone(svg: SVGSVGElement): string {
  const copy = svg.cloneNode(true) as SVGSVGElement;
  const originals = svg.querySelectorAll("*");
  copy.querySelectorAll("*").forEach((element, index) => {
    element.setAttribute("style", styleOf(originals[index]));
  });
  const own = svg.getBoundingClientRect();
  // An axis hangs its labels outside the drawing.
  const spills = svg.querySelector(".axis") !== null;
  const boxes = [own, ...(spills ? svg.querySelectorAll("text") : [])]
    .map((part) => (part instanceof Element ? part.getBoundingClientRect() : part))
    .filter((box) => box.width > 0);
  const margin = spills ? 8 : 0;
  const left = Math.min(...boxes.map((box) => box.left)) - margin;
  const top = Math.min(...boxes.map((box) => box.top)) - margin;
  const width = Math.max(...boxes.map((box) => box.right)) + margin - left;
  const height = Math.max(...boxes.map((box) => box.bottom)) + margin - top;

  const file = document.createElementNS(svg.namespaceURI, "svg");
  const background = document.createElementNS(svg.namespaceURI, "rect");
  place(file, { width, height, viewBox: `0 0 ${width} ${height}` });
  place(background, { width, height, fill: getComputedStyle(svg).getPropertyValue("--card") });
  place(copy, { x: own.left - left, y: own.top - top, width: own.width, height: own.height });
  copy.setAttribute("style", spills ? "overflow:visible" : "");
  file.append(background, copy);
  return new XMLSerializer().serializeToString(file);
}

function place(element: Element, attributes: Record<string, string | number>): void {
  for (const [name, value] of Object.entries(attributes)) element.setAttribute(name, String(value));
}

function styleOf(element: Element): string {
  const style = getComputedStyle(element);
  const values = new Map(STYLES.map((name) => [name, style.getPropertyValue(name)]));
  // A line that keeps its width on the page would be a hairline in an enlarged picture.
  const matrix = element instanceof SVGGraphicsElement && element.getScreenCTM();
  if (matrix && style.vectorEffect === "non-scaling-stroke") {
    const scale = Math.hypot(matrix.a, matrix.b);
    for (const name of ["stroke-width", "stroke-dasharray"]) {
      const lengths = style.getPropertyValue(name);
      values.set(
        name,
        lengths.replace(/[\d.]+/g, (length) => String(Number(length) / scale)),
      );
    }
  }
  return [...values].map((pair) => pair.join(":")).join(";");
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

/**
 * A figure as a file of plain SVG shapes and text, for a manuscript.
 * Figures are partly HTML, which drawing programs cannot read, so this traces the browser's layout.
 */

const NAMESPACE = "http://www.w3.org/2000/svg";
const WIDTH = "58rem"; // enough for every figure's widest layout
const FONTS = "Helvetica, Arial, sans-serif"; // these have the same widths, and are everywhere
const LEFT_OUT = "[data-unsaved], input, details, title";
const GEOMETRY: Record<string, string[]> = {
  line: ["x1", "y1", "x2", "y2"],
  rect: ["x", "y", "width", "height", "rx"],
  circle: ["cx", "cy", "r"],
  path: ["d"],
  polyline: ["points"],
};
const PAINT = ["stroke-width", "stroke-dasharray", "stroke-linecap", "opacity"];

type Attributes = Record<string, string | number>;

/** It is laid out wide and in the light colours, whatever the reader's screen shows. */
export function figureSvg(figure: HTMLElement): string {
  const { dataset } = document.body;
  const scheme = dataset.mdColorScheme;
  const copy = figure.cloneNode(true) as HTMLElement;
  copy.querySelectorAll("select").forEach((menu, place) => {
    menu.replaceWith(figure.querySelectorAll("select")[place].value);
  });
  for (const part of copy.querySelectorAll(LEFT_OUT)) part.remove();
  for (const chosen of copy.querySelectorAll(".chosen, .model")) {
    chosen.classList.remove("chosen");
    chosen.removeAttribute("aria-pressed");
  }
  copy.style.cssText = `position:fixed;top:0;left:0;width:${WIDTH};margin:0;border:0;border-radius:0`;
  for (const font of ["--sans", "--serif"]) copy.style.setProperty(font, FONTS);
  figure.after(copy);
  dataset.mdColorScheme = "default";
  try {
    return new XMLSerializer().serializeToString(new Tracing(copy).svg);
  } finally {
    dataset.mdColorScheme = scheme;
    copy.remove();
  }
}

class Tracing {
  readonly svg = document.createElementNS(NAMESPACE, "svg");
  private readonly origin: DOMRect;
  private readonly pixel = new OffscreenCanvas(1, 1).getContext("2d", {
    willReadFrequently: true,
  }) as OffscreenCanvasRenderingContext2D;

  constructor(figure: HTMLElement) {
    this.origin = figure.getBoundingClientRect();
    const [width, height] = [this.origin.width, this.origin.height].map(Math.ceil);
    set(this.svg, { width, height, viewBox: `0 0 ${width} ${height}`, "font-family": FONTS });
    this.add("title", {}).textContent = figure.ariaLabel;
    this.trace(figure);
  }

  private trace(element: Element): void {
    const style = getComputedStyle(element);
    if (style.display === "none" || style.visibility === "hidden") return;
    if (element instanceof SVGGeometryElement) this.shape(element, style);
    else if (element instanceof HTMLElement) this.box(element, style);
    for (const child of element.childNodes) {
      if (child instanceof Element) this.trace(child);
      else if (child instanceof Text) this.text(child, style, element instanceof SVGElement);
    }
  }

  /** An HTML element's background and borders. */
  private box(element: HTMLElement, style: CSSStyleDeclaration): void {
    for (const client of element.getClientRects()) {
      const { x, y, width, height } = this.moved(client);
      const rx = Math.min(Number.parseFloat(style.borderTopRightRadius), width / 2, height / 2);
      const fill = this.paint("fill", style.backgroundColor);
      if (fill.fill !== "none") this.add("rect", { x, y, width, height, rx, ...fill });
      const sides = {
        top: [x, y, x + width, y],
        right: [x + width, y, x + width, y + height],
        bottom: [x, y + height, x + width, y + height],
        left: [x, y, x, y + height],
      };
      const borders = Object.entries(sides).flatMap(([side, [x1, y1, x2, y2]]) => {
        const thickness = Number.parseFloat(style.getPropertyValue(`border-${side}-width`));
        const stroke = this.paint("stroke", style.getPropertyValue(`border-${side}-color`));
        return thickness
          ? [{ ends: { x1, y1, x2, y2 }, pen: { ...stroke, "stroke-width": thickness } }]
          : [];
      });
      if (borders.length === 4) {
        this.add("rect", { x, y, width, height, rx, fill: "none", ...borders[0].pen });
      } else for (const { ends, pen } of borders) this.add("line", { ...ends, ...pen });
    }
  }

  /** An SVG shape, with its percentages turned into lengths. */
  private shape(element: SVGGeometryElement, style: CSSStyleDeclaration): void {
    const { a, b, c, d, e, f } = element.getScreenCTM() as DOMMatrix;
    const matrix = [a, b, c, d, e - this.origin.x, f - this.origin.y].map(short);
    const lengths = element as unknown as Record<string, SVGAnimatedLength | undefined>;
    const geometry = GEOMETRY[element.tagName].map((name) => [
      name,
      lengths[name]?.baseVal?.value ?? element.getAttribute(name) ?? "",
    ]);
    const paint = PAINT.map((name) => [name, style.getPropertyValue(name).replaceAll("px", "")]);
    const traced = this.add(element.tagName, {
      ...Object.fromEntries([...geometry, ...paint]),
      ...this.paint("fill", style.fill),
      ...this.paint("stroke", style.stroke),
      transform: `matrix(${matrix.join(" ")})`,
    });
    if (style.vectorEffect !== "none") this.unstretch(element, traced);
  }

  /** Few programs keep a stretched line's width, so redraw it through points along its length. */
  private unstretch(element: SVGGeometryElement, traced: Element): void {
    const [steps, length] = [120, element.getTotalLength()];
    const matrix = element.getScreenCTM() as DOMMatrix;
    const points = Array.from({ length: steps + 1 }, (_, step) => {
      const { x, y } = element.getPointAtLength((length * step) / steps).matrixTransform(matrix);
      return `${short(x - this.origin.x)},${short(y - this.origin.y)}`;
    });
    const line = this.add("polyline", { points: points.join(" ") });
    for (const { name, value } of traced.attributes) {
      if (/^(fill|stroke|opacity)/.test(name)) line.setAttribute(name, value);
    }
    traced.remove();
  }

  /** One <text> for each line on which the browser set this text. */
  private text(node: Text, style: CSSStyleDeclaration, inSvg: boolean): void {
    const upright = style.writingMode === "horizontal-tb";
    const range = new Range();
    const lines: { start: number; end: number; at: number }[] = [];
    for (const { index, 0: word } of node.data.matchAll(/[^\s-]+-?|-/g)) {
      range.setStart(node, index);
      range.setEnd(node, index + word.length);
      const { top, left } = range.getBoundingClientRect();
      const [line, at] = [lines.at(-1), upright ? top : left];
      if (line && Math.abs(line.at - at) < 2) line.end = index + word.length;
      else lines.push({ start: index, end: index + word.length, at });
    }
    for (const { start, end } of lines) {
      range.setStart(node, start);
      range.setEnd(node, end);
      const { x, y, width, height } = this.moved(range.getBoundingClientRect());
      const size = Number.parseFloat(style.fontSize);
      const baseline = 0.36 * size; // below the middle of the line
      const place: Attributes = upright
        ? { x, y: y + height / 2 + baseline }
        : {
            transform: `translate(${short(x + width / 2 + baseline)} ${short(y + height)}) rotate(-90)`,
          };
      const words = node.data.slice(start, end).replace(/\s+/g, " ");
      this.add("text", {
        ...place,
        ...this.paint("fill", inSvg ? style.fill : style.color),
        "font-size": size,
        "font-weight": Number(style.fontWeight) > 500 ? "bold" : "normal",
        "font-style": style.fontStyle,
      }).textContent = style.textTransform === "uppercase" ? words.toUpperCase() : words;
    }
  }

  /** Any CSS colour as a hex colour and an opacity, which every SVG reader knows. */
  private paint(name: "fill" | "stroke", colour: string): Attributes {
    if (colour === "none") return { [name]: "none" };
    this.pixel.clearRect(0, 0, 1, 1);
    this.pixel.fillStyle = colour;
    this.pixel.fillRect(0, 0, 1, 1);
    const [red, green, blue, alpha] = this.pixel.getImageData(0, 0, 1, 1).data;
    if (!alpha) return { [name]: "none" };
    const hex = ((red << 16) | (green << 8) | blue).toString(16).padStart(6, "0");
    return { [name]: `#${hex}`, ...(alpha < 255 && { [`${name}-opacity`]: alpha / 255 }) };
  }

  private moved({ x, y, width, height }: DOMRect): DOMRect {
    return new DOMRect(x - this.origin.x, y - this.origin.y, width, height);
  }

  private add(tag: string, attributes: Attributes): Element {
    return set(this.svg.appendChild(document.createElementNS(NAMESPACE, tag)), attributes);
  }
}

function set(element: Element, attributes: Attributes): Element {
  for (const [name, value] of Object.entries(attributes)) {
    element.setAttribute(name, String(typeof value === "number" ? short(value) : value));
  }
  return element;
}

function short(length: number): number {
  return Math.round(1000 * length) / 1000;
}

/** The experiment's settings: their limits, their words and their fields in a link. */
import { counted, percent, whole } from "../base/numbers";
import { quoted } from "../base/quoted";
import { EDGE, type Knot } from "../figures/square";
import type { Config, NumberSetting, Settings } from "./config";

export const LABELS: Record<NumberSetting, string> = {
  neurons: "Neurons",
  epochs: "Epochs",
  rows: "Points",
  noise: "Noise",
  seeds: "Seeds",
};
export const NUMBER_SETTINGS = Object.keys(LABELS) as NumberSetting[];

/** The data, as pywasm.worker.load takes it. */
export function sourceOf({ knots, shape, rows, noise, gap }: Settings) {
  return { ...(shape ? { kind: "shape", shape } : { kind: "boundary", knots }), rows, noise, gap };
}

export function boundaryName({ knots, shape }: Settings, config: Config): string | undefined {
  return shape ?? config.boundaries.find((each) => String(each.knots) === String(knots))?.name;
}

export function describe(settings: Settings, config: Config): string {
  const { neurons, epochs, rows, noise, gap } = settings;
  const parts = [
    boundaryName(settings, config) ?? `a boundary of ${counted(settings.knots.length, "knot")}`,
    gap && `no points from x = ${gap[0]} to ${gap[1]}`,
    counted(rows, "training point"),
    noise > 0 && `${percent(noise)} label noise`,
    counted(neurons, "neuron"),
    counted(epochs, "epoch"),
  ];
  return parts.filter(Boolean).join(", ");
}

/** A typed or linked number, or an error that says what it must be. */
export function readNumber(name: NumberSetting, text: string, { limits }: Config): number {
  const [value, [least, most]] = [text.trim() ? Number(text) : Number.NaN, limits[name]];
  if (least <= value && value <= most && (name === "noise" || Number.isInteger(value)))
    return value;
  const range =
    name === "noise" ? `from 0 to ${most}` : `a whole number from ${least} to ${whole(most)}`;
  throw new Error(`${LABELS[name]} must be ${range}.`);
}

/** A field with a problem keeps its default. The fields have the same names as the lab's. */
export function readSettings(query: URLSearchParams, config: Config) {
  const settings = { ...config.settings };
  const problems: string[] = [];
  for (const [name, text] of query) {
    try {
      Object.assign(settings, readField(name, text, config));
    } catch (error) {
      problems.push(`The link has ${name} = ${quoted(text)}. ${(error as Error).message}`);
    }
  }
  return { settings, problems };
}

export function writeSettings(settings: Settings, defaults?: Settings): string[] {
  const text = (name: keyof Settings, from?: Settings) =>
    name === "knots" ? from?.knots.join(";") : String(from?.[name] ?? "");
  const names = [settings.shape ? "shape" : "knots", "gap", ...NUMBER_SETTINGS] as const;
  return names
    .filter((name) => text(name, settings) !== text(name, defaults))
    .map((name) => `${name}=${text(name, settings)}`);
}

function readField(name: string, text: string, config: Config): Partial<Settings> {
  if (Object.hasOwn(LABELS, name))
    return { [name]: readNumber(name as NumberSetting, text, config) };
  if (name === "gap") return { gap: readPair(text) };
  if (name === "knots") {
    const [knots, [least, most]] = [
      text.split(";").filter(Boolean).map(readPair) as Knot[],
      config.limits.knots,
    ];
    if (least <= knots.length && knots.length <= most) return { knots };
    throw new Error(`A boundary needs ${least} to ${most} knots.`);
  }
  if (name !== "shape") return {};
  const shapes = config.shapes.map((shape) => shape.name);
  if (shapes.includes(text)) return { shape: text };
  throw new Error(`Choose from ${shapes.join(", ")}.`);
}

function readPair(text: string): [number, number] {
  const pair = text.split(",").map((part) => (part.trim() ? Number(part) : Number.NaN));
  if (pair.length === 2 && pair.every((value) => Math.abs(value) <= EDGE))
    return [pair[0], pair[1]];
  throw new Error("Write pairs of numbers from -10 to 10, such as -4,4.");
}

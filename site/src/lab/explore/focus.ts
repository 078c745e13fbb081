/** What the plot, the diagram and the formula of one fit share: which neuron is pointed at. */
import type { Weights } from "../../network/network";
import type { Role } from "./anatomy";

export interface Focus {
  weights: Weights;
  roles: Role[];
  off: ReadonlySet<number>;
  pointed?: number;
  point: (neuron?: number) => void;
}

export function marksOf({ roles, off, pointed, point }: Focus, neuron: number) {
  const idle = off.has(neuron) || roles[neuron] === "dead";
  return {
    class: ["neuron", idle && "idle", pointed === neuron && "pointed"].filter(Boolean).join(" "),
    onPointerEnter: () => point(neuron),
    onPointerLeave: (event: PointerEvent) => event.pointerType === "mouse" && point(undefined),
  };
}

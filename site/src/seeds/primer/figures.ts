/** The figures that build/sitegen/figures/primer.py declares. */
import "./primer.css";

export { Descent } from "./Descent";
export { OneNeuron } from "./OneNeuron";
export { Replay } from "./Replay";
export { Scoring } from "./Scoring";
export { SumOfNeurons } from "./SumOfNeurons";

import { render } from "preact";
import { pageData } from "../base/page";
import { type PackedFit, type Task, unpackFit } from "../grid/fits";
import { Joshua, JoshuasArms } from "../story/people";
import { Wall } from "./Wall";
import "./home.css";

const { task, tiles, widths } = pageData<{ task: Task; tiles: number; widths: PackedFit[][] }>();

render(
  <Wall task={task} tiles={tiles} widths={widths.map((fits) => fits.map(unpackFit))} />,
  document.getElementById("wall") as HTMLElement,
);
const joshua = document.getElementById("joshua"); // on the story's card, if the course has one
if (joshua) {
  render(
    <g transform="translate(124 66) scale(0.8)">
      <Joshua mood="puzzled" />
      <JoshuasArms pose="thinking" />
    </g>,
    joshua,
  );
}

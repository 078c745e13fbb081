/** Runs on every page. */
import { drawFigures } from "./figures";
import "./shell.css";

void drawFigures();

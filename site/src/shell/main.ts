/** Runs on every page. */
import { storeForOffline } from "../offline/register";
import { keepEmbedded } from "./embed";
import { drawFigures } from "./figures";
import "./shell.css";

keepEmbedded();
void drawFigures();
void storeForOffline();

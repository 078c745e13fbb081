import type { ComponentChildren } from "preact";
import { Joshua, JoshuasArms, Manager, type Mood, Mug, type Pose } from "./people";
import "./office.css";

export interface Scene {
  alt: string;
  time: "day" | "dusk" | "night";
  hour: number;
  mugs: number;
  mood: Mood;
  pose: Pose;
  manager?: { mood: Mood; says: string };
}

interface Props {
  scene: Scene;
  pinned: ComponentChildren[]; // printouts on the wall
  children: ComponentChildren; // what the monitor shows
}

const STARS = "M52 62h0M84 52h0M70 92h0M148 96h0M106 78h0";
const SKYLINE = "M30 190V140h20v-18h22v32h14v-48h26v38h16v-16h24v22h18v40Z";
const LIT_WINDOWS = "M57 132h7M93 118h5M102 132h5M93 146h5M135 140h8M37 152h6M57 160h7M140 162h8";

/** Joshua's desk. The monitor and the printouts are real figures, laid over the drawing. */
export function Office({ scene, pinned, children }: Props) {
  const { alt, time, hour, mugs, mood, pose, manager } = scene;
  return (
    <div class={`office ${time}`}>
      <svg class="drawing" viewBox="0 0 680 480" role="img" aria-label={alt}>
        <rect class="wall" width={680} height={480} />
        <path class="glow" d="M350 44L110 200V404H350Z" />
        <rect class="sky" x={30} y={34} width={140} height={156} />
        <path class="stars" d={STARS} />
        <circle class="sun" cx={134} cy={68} r={15} />
        <path class="skyline" d={SKYLINE} />
        <path class="lit" d={LIT_WINDOWS} />
        <path class="frame" d="M30 34H170V190H30ZM100 34V190M22 191H178" />

        <g class="clock" transform="translate(254 58)">
          <circle r={25} />
          <path d="M0 0V-17" />
          <path d="M0 0V-11" style={{ rotate: `${30 * hour}deg` }} />
        </g>

        <g class="plant" transform="translate(46 404)" opacity={manager ? 0 : 1}>
          <path d="M0-36Q-34-62-26-104Q2-80 0-36M0-36Q-6-96 14-126Q26-80 0-36M0-36Q14-76 44-82Q36-46 0-36" />
          <path class="pot" d="M-22-40H22L16 0H-16Z" />
        </g>
        {manager && (
          <g transform="translate(84 150)">
            <Manager mood={manager.mood} />
          </g>
        )}
        <g transform="translate(222 266)">
          <Joshua mood={mood} />
        </g>

        <rect class="desk-front" y={420} width={680} height={60} />
        <rect class="desk" y={402} width={680} height={22} />
        <path class="stand" d="M482 360H526L530 402H560V410H448V402H478Z" />
        <rect class="monitor" x={346} y={40} width={316} height={334} rx={16} />
        <circle class="power" cx={504} cy={359} r={3} />
        <rect class="keys" x={200} y={402} width={124} height={10} rx={4} />
        <g transform="translate(222 266)">
          <JoshuasArms pose={pose} />
        </g>
        {[376, 414, 604, 642].slice(0, mugs).map((x, place) => (
          <Mug key={x} x={x} y={412} steaming={place === 0 && mugs === 1} />
        ))}

        {manager && (
          <g class="speech" key={manager.says}>
            <path d="M158 96H320q14 0 14 14v30q0 14-14 14H166l-34 16 12-26V110q0-14 14-14Z" />
            <text x={239} y={132}>
              {manager.says}
            </text>
          </g>
        )}
      </svg>
      <div class="screen">{children}</div>
      <div class="pinned">{pinned}</div>
    </div>
  );
}

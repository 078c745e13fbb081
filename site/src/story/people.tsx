/** Joshua and his manager. Each is drawn around the middle of their head. */
import "./people.css";

const FACES = {
  keen: { brows: "M-19-17q7-5 13-1M14-18q7-4 13 1", mouth: "M-7 19q12 11 23-1" },
  puzzled: { brows: "M-19-13l13 0M14-21q7-6 13 0", mouth: "M-3 24q6-5 10-2t9-2" },
  weary: { brows: "M-20-11l13-5M15-16l13 5M-17 9q5 3 9 0M16 9q5 3 9 0", mouth: "M-5 26q10-7 20 0" },
  amazed: { brows: "M-19-21q7-6 13-2M14-23q7-4 13 2", mouth: "M5 18a5 6.5 0 1 0 .1 0Z" },
  glum: { brows: "M-20-12l13-5M15-17l13 5", mouth: "M-3 24h16" },
  set: { brows: "M-20-17l14 5M14-12l14-5", mouth: "M-4 23q10 2 19-3" },
  glad: { brows: "M-19-19q7-6 13-2M14-21q7-4 13 2", mouth: "M-9 15h28q-2 16-14 16t-14-16Z" },
};

type Arm = [path: string, handX: number, handY: number];

const RESTING: Arm = ["M-56 84Q-78 128-52 130H2", 14, 129];
const TYPING: Arm = ["M54 84Q70 118 66 128", 64, 129];
const POSES = {
  typing: [RESTING, TYPING],
  thinking: [["M-56 84Q-78 132-54 128L-34 56", -30, 38], TYPING],
  cheering: [
    ["M-52 80Q-96 56-90-2", -89, -16],
    ["M52 80Q92 56 86-2", 85, -16],
  ],
} satisfies Record<string, Arm[]>;

const CURLS = [
  [-34, -18, 13],
  [-28, -35, 15],
  [-11, -45, 16],
  [9, -46, 16],
  [26, -39, 14],
  [36, -26, 9],
];

export type Mood = keyof typeof FACES;
export type Pose = keyof typeof POSES;

export function Joshua({ mood }: { mood: Mood }) {
  return (
    <g class="joshua">
      <rect class="chair" x={-74} y={20} width={136} height={150} rx={34} />
      <path class="top" d="M-66 150V96Q-64 58-18 52H18Q64 58 66 96V150Z" />
      <path class="shirt" d="M-24 50L-14 76 0 66 14 76 24 50Z" />
      <path class="neck" d="M-13 30V54L0 66 13 54V30Z" />
      <g class={`head ${mood}`}>
        <circle class="skin" cx={-39} cy={5} r={9} />
        <ellipse class="skin" rx={39} ry={44} />
        {CURLS.map(([cx, cy, r]) => (
          <circle key={cx} class="hair" cx={cx} cy={cy} r={r} />
        ))}
        <Face mood={mood} />
      </g>
    </g>
  );
}

/** Drawn apart from the rest of him, because they go in front of the desk. */
export function JoshuasArms({ pose }: { pose: Pose }) {
  return (
    <g class="joshua">
      {POSES[pose].map(([path, x, y]) => (
        <g key={path}>
          <path class="sleeve" d={path} />
          <circle class="skin" cx={x} cy={y} r={12.5} />
        </g>
      ))}
    </g>
  );
}

export function Manager({ mood }: { mood: Mood }) {
  return (
    <g class="manager">
      <path class="hair" d="M-47 44Q-56-54 0-54T47 44Q0 56-47 44Z" />
      <path class="top" d="M-60 280L-58 96Q-56 60-16 53H16Q56 60 58 96L60 280Z" />
      <path class="shirt" d="M-19 54L0 150 19 54Z" />
      <path class="neck" d="M-11 30V56L0 72 11 56V30Z" />
      <ellipse class="skin" rx={37} ry={43} />
      <path class="hair" d="M-41 8Q-46-48 0-48T41-4Q22-16 14-33Q-10-22-30-20Z" />
      <Face mood={mood} />
      <path class="glasses" d="M-1-2a12 12 0 1 0 0 .1h10a12 12 0 1 1 0 .1" />
      <path class="sleeve" d="M-48 88Q-72 168-44 160L-12 138" />
      <Mug x={4} y={140} steaming />
      <circle class="skin" cx={-9} cy={131} r={11} />
    </g>
  );
}

export function Mug({ x, y, steaming }: { x: number; y: number; steaming?: boolean }) {
  return (
    <g class="mug" transform={`translate(${x} ${y})`}>
      {steaming && <path class="steam" d="M-4-36q-5-6 0-11t0-11M5-36q-5-6 0-11t0-11" />}
      <path class="handle" d="M11-23q11 0 11 7t-11 8" />
      <path d="M-13-30H13V-7Q13 0 6 0H-6Q-13 0-13-7Z" />
    </g>
  );
}

function Face({ mood }: { mood: Mood }) {
  const { brows, mouth } = FACES[mood];
  const open = mood === "weary" ? 2.2 : mood === "amazed" ? 5.5 : 4.4;
  return (
    <g class="face">
      <g class="eyes">
        <ellipse cx={-12} cy={-1} rx={3.6} ry={open} />
        <ellipse cx={21} cy={-1} rx={3.6} ry={open} />
      </g>
      <path d={brows} />
      <path class="nose" d="M6 2q6 7-1 9" />
      <path class={mouth.endsWith("Z") ? "open" : undefined} d={mouth} />
    </g>
  );
}

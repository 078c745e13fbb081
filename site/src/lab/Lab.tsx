import { ClassTask } from "./classroom/ClassTask";
import { BoundaryCard } from "./design/BoundaryCard";
import { NetworksCard } from "./design/NetworksCard";
import { ProgressCard } from "./design/ProgressCard";
import { Attempts, Task, TaskEcho } from "./exercise/Exercise";
import { ExtremesCard } from "./individual/ExtremesCard";
import { SelectedCard } from "./individual/SelectedCard";
import { Menu } from "./Menu";
import { FrameWarning, Notices } from "./Notices";
import { OpenPanel, PanelList } from "./Panels";
import { SpreadCard } from "./spread/SpreadCard";
import { oneAtATime, settings, shows } from "./state/store";

export function Lab() {
  const { exercise, student } = settings.value;
  // With a main card missing, the three numbered steps give way to one row of cards.
  const whole = (["boundary", "neurons", "spread", "selected"] as const).every(shows);
  const further = shows("panels") && !oneAtATime.value;
  return (
    <div class={whole ? "bench whole" : "bench reduced"}>
      <Notices />
      <div class="bench-head">
        {student ? (
          <ClassTask />
        ) : exercise ? (
          <Task />
        ) : (
          whole && <h2 data-step="1">Design and Fit</h2>
        )}
        <Menu />
      </div>
      {shows("boundary") && <BoundaryCard />}
      <div class="middle">
        <div class="controls">
          <NetworksCard />
          <ProgressCard />
          {exercise && <TaskEcho />}
        </div>
        {whole && <h2 data-step="2">Model Spread</h2>}
        {shows("spread") && <SpreadCard />}
        {whole && <ExtremesCard />}
        {exercise && <Attempts />}
      </div>
      {whole && (
        <h2 class="individual-title" data-step="3">
          Individual Models
        </h2>
      )}
      {shows("selected") && (
        <div class="individual">
          <SelectedCard />
        </div>
      )}
      {further && <PanelList />}
      <OpenPanel />
      <FrameWarning />
    </div>
  );
}

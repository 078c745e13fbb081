import { BoundaryCard } from "./design/BoundaryCard";
import { NetworksCard } from "./design/NetworksCard";
import { ProgressCard } from "./design/ProgressCard";
import { ExtremesCard } from "./individual/ExtremesCard";
import { SelectedCard } from "./individual/SelectedCard";
import { Menu } from "./Menu";
import { Notices } from "./Notices";
import { Panels } from "./Panels";
import { SpreadCard } from "./spread/SpreadCard";
import { settings } from "./state/store";

export function Lab() {
  return (
    <div class={settings.value.exercise ? "bench exercise" : "bench"}>
      <Notices />
      <Menu />
      <section class="design">
        <h2>Design and Fit</h2>
        <BoundaryCard />
        <NetworksCard />
        <ProgressCard />
      </section>
      <section class="spread">
        <h2>Model Spread</h2>
        <SpreadCard />
      </section>
      <section class="individual">
        <h2>Individual Models</h2>
        <div class="stack">
          <SelectedCard />
          <ExtremesCard />
        </div>
      </section>
      <Panels />
    </div>
  );
}

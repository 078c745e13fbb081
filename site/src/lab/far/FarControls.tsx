/** The first screen's way in. The button moves into the panel while that is open. */
import { Button } from "../Button";
import { showPanel } from "../Panels";
import { change, settings } from "../state/store";
import { FarButton } from "./FarButton";

export function FarControls() {
  if (settings.value.panel === "far")
    return <Button onClick={showPanel}>Go to the far fits</Button>;
  return <FarButton before={open} />;
}

function open(): void {
  change({ panel: "far" });
  showPanel();
}

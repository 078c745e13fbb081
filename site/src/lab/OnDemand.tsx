/** Views whose code is downloaded only when they are first shown. */
import { signal } from "@preact/signals";
import type { ComponentType } from "preact";
import { useEffect } from "preact/hooks";
import { fetchAsset } from "../base/page";
import { config } from "./state/config";
import { complain } from "./state/store";

/** A failed import does not say why. One of the site's own files shows whether it has changed. */
export async function imported<Module>(loading: Promise<Module>): Promise<Module> {
  try {
    return await loading;
  } catch (error) {
    console.warn(error);
    await fetchAsset(config.presets[0].stored);
    throw new Error(
      "This part of the lab could not be loaded. Reload the page: your work is kept.",
    );
  }
}

export function onDemand<Props extends object>(load: () => Promise<ComponentType<Props>>) {
  const loaded = signal<ComponentType<Props> | undefined>(undefined);
  return function OnDemand(props: Props) {
    useEffect(() => {
      imported(load()).then((View) => {
        loaded.value = View;
      }, complain);
    }, []);
    const View = loaded.value;
    return View ? <View {...props} /> : null;
  };
}

/** The boundary that the reader picked. The address keeps it, so that Back and a reload do too. */
import { signal } from "@preact/signals";

export const picked = signal(new URLSearchParams(location.search).get("boundary"));

export function pick(name: string): void {
  picked.value = name;
  const address = new URL(location.href);
  address.searchParams.set("boundary", name);
  history.replaceState(history.state, "", address);
}

// Back from one part of the page to another returns to an address from before the pick.
addEventListener("popstate", () => picked.value && pick(picked.value));

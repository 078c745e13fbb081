/** Have the service worker store the site, and say so once it has. */
import { announceUpdate, siteUrl } from "../base/page";

const RETRY_MS = 20_000;
const QUIET_MS = 1000;
const MOST_WAITS = 30;

const version = document.querySelector<HTMLMetaElement>('meta[name="site-version"]')?.content;

export async function storeForOffline(): Promise<void> {
  if (window.frameElement) return; // a small lab, whose page does this
  await quiet();
  const registration = await register();
  if (!registration) return;

  const workers = navigator.serviceWorker;
  let replaced = false;
  let known = workers.controller;
  function ask(): void {
    if (document.documentElement.dataset.offline === "ready" && !replaced) return;
    registration?.active?.postMessage({ version });
  }
  workers.addEventListener("controllerchange", () => {
    replaced ||= known !== null;
    known = workers.controller;
    ask();
  });
  workers.addEventListener("message", ({ data }) => {
    const current = data.version === version;
    if (replaced && !current) announceUpdate();
    replaced = false;
    if (data.stored && current) sayReady();
    else lookForUpdate();
  });
  workers.startMessages();

  function lookForUpdate(): void {
    registration?.update().catch(() => undefined); // with no network, the next look will do
  }
  ask();
  setInterval(ask, RETRY_MS); // storing carries on from wherever a bad connection stopped it
  addEventListener("online", ask);
  addEventListener("online", lookForUpdate);
  document.addEventListener("visibilitychange", () => document.hidden || lookForUpdate());
}

/** Plain HTTP, a sandboxed frame and some private windows have no service workers. */
async function register(): Promise<ServiceWorkerRegistration | undefined> {
  try {
    return await navigator.serviceWorker.register(siteUrl("offline.js"));
  } catch (error) {
    console.info("This site cannot be stored for offline use here.", error);
  }
}

/** Wait for the page to load, and for Python to start and finish its first fits. */
async function quiet(): Promise<void> {
  for (let waits = 0; waits < MOST_WAITS; waits++) {
    await new Promise((resolve) => setTimeout(resolve, QUIET_MS));
    const busy = document.querySelector('[data-state="loading"], [data-state="running"]');
    if (document.readyState === "complete" && !busy) return;
  }
}

function sayReady(): void {
  document.documentElement.dataset.offline = "ready";
  const status = document.getElementById("offline-status");
  if (status) status.textContent = "Works offline";
}

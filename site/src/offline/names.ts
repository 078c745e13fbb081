/** What the service worker and the Python workers share. One host may carry several courses. */

export function cacheName(site: string): string {
  return `many-fits ${site}`;
}

/** A Web Lock, held while a page downloads Python. */
export function downloadLock(site: string): string {
  return `many-fits download ${site}`;
}

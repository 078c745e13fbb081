/** What the generator gave this page. */

/** The "data" of the page's context. */
export function pageData<Data>(): Data {
  return JSON.parse(document.getElementById("page-data")?.textContent ?? "null");
}

/** Whether the course has this page. Link to a page only if it does. */
export function hasChapter(name: string): boolean {
  const chapters = document.querySelector<HTMLMetaElement>('meta[name="chapters"]');
  return chapters?.content.split(" ").includes(name) ?? false;
}

/** A full address for a path from the site's root, wherever the site is published. */
export function siteUrl(path: string): string {
  return new URL(`../../${path}`, import.meta.url).href; // every bundle is in assets/app/
}

/**
 * The contents of one of the site's JSON files, by its path from the site's root. A failure throws
 * an error whose message is written for the reader.
 */
export async function fetchAsset<Data>(path: string): Promise<Data> {
  const response = await fetch(siteUrl(path)).catch(() => undefined);
  // A file's name holds a hash of its contents, so it goes missing only when the site changes.
  if (response?.status === 404) {
    announceUpdate();
    throw new Error("The site was updated. Reload the page to go on.");
  }
  const data = response?.ok ? await response.json().catch(() => undefined) : undefined;
  if (data === undefined) {
    throw new Error("The results could not be loaded. Check your connection, and reload.");
  }
  return data;
}

/** Show the bar that says "The site was updated" and offers a reload. */
export function announceUpdate(): void {
  document.getElementById("site-updated")?.removeAttribute("hidden");
}

export function prefersReducedMotion(): boolean {
  return matchMedia("(prefers-reduced-motion: reduce)").matches;
}

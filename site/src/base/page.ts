/** What the generator gave this page. */

/** The "data" of the page's context. */
export function pageData<Data>(): Data {
  return JSON.parse(document.getElementById("page-data")?.textContent ?? "null");
}

/** A full address for a path from the site's root, wherever the site is published. */
export function siteUrl(path: string): string {
  return new URL(`../../${path}`, import.meta.url).href; // every bundle is in assets/app/
}

export function prefersReducedMotion(): boolean {
  return matchMedia("(prefers-reduced-motion: reduce)").matches;
}

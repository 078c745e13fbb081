import type { RefObject } from "preact";
import { useEffect, useState } from "preact/hooks";
import type { View } from "../explorer";

/** While the look-up is out of sight: the feature that is being followed, and a way to its answer. */
export function Following({ explorer, lookup }: View & { lookup: RefObject<HTMLElement | null> }) {
  const [seen, setSeen] = useState(true);
  useEffect(() => {
    const observer = new IntersectionObserver((entries) => {
      setSeen(entries[entries.length - 1].isIntersecting);
    });
    if (lookup.current) observer.observe(lookup.current);
    return () => observer.disconnect();
  }, [lookup]);
  const feature = explorer.feature.value;
  if (feature === null || seen || !explorer.linked) return null;
  return (
    <div class="far following">
      <span>
        Following <b>{explorer.study.features[feature]}</b>
      </span>
      <button type="button" class="quiet" onClick={() => lookup.current?.scrollIntoView()}>
        Look it up
      </button>
      <button
        type="button"
        class="stop"
        aria-label="Stop following"
        onClick={() => explorer.follow(null)}
      >
        ×
      </button>
    </div>
  );
}

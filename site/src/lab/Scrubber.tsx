import type { ComponentChildren } from "preact";
import { useEffect, useRef, useState } from "preact/hooks";
import { Button } from "./Button";

interface Props {
  label: string;
  count: number;
  at: number;
  text: string; // what a screen reader says of the current step
  stepMs: number;
  onMove: (index: number) => void;
  children?: ComponentChildren;
}

/** Play, pause and scrub through `count` steps. It never plays by itself. */
export function Scrubber(props: Props) {
  const { label, count, at, text, stepMs, onMove, children } = props;
  const [playing, setPlaying] = useState(false);
  const latest = useRef(props);
  latest.current = props;

  useEffect(() => {
    if (!playing) return;
    const timer = setInterval(() => {
      const { at, count, onMove } = latest.current;
      if (at + 1 < count) onMove(at + 1);
      else setPlaying(false);
    }, stepMs);
    return () => clearInterval(timer);
  }, [playing, stepMs]);

  function toggle(): void {
    if (!playing && at + 1 >= count) onMove(0);
    setPlaying(!playing);
  }

  return (
    <div class="scrubber">
      <Button onClick={toggle} disabled={count < 2}>
        {playing ? "Pause" : "Play"}
      </Button>
      <input
        type="range"
        aria-label={label}
        aria-valuetext={text}
        max={Math.max(0, count - 1)}
        value={at}
        disabled={count < 2}
        onInput={(event) => {
          setPlaying(false);
          onMove(Number(event.currentTarget.value));
        }}
      />
      {children}
    </div>
  );
}

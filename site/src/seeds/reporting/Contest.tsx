import { useState } from "preact/hooks";
import { counted, fixed, percent, whole } from "../../base/numbers";
import { FitCard } from "../../grid/FitCard";
import { type Cell, type Task, useFits } from "../../grid/fits";

interface Side {
  cell: Cell;
  runs: number; // it reports the best test F1 of this many
}

interface Round {
  places: number[]; // of each side's fit in its cell
  winner: number; // a side's place, or -1 for a tie
  decimals: number; // enough to show why it won
}

function play(sides: Side[]): Round {
  const places = sides.map(({ cell: { f1 }, runs }) =>
    Array.from({ length: runs }, () => Math.floor(Math.random() * f1.length)).reduce((a, b) =>
      f1[b] > f1[a] ? b : a,
    ),
  );
  const [first, second] = sides.map(({ cell }, side) => cell.f1[places[side]]);
  const decimals = [3, 4, 5, 6].find((count) => fixed(first, count) !== fixed(second, count));
  return { places, winner: decimals ? Number(second > first) : -1, decimals: decimals ?? 3 };
}

/** Two sides draw stored seeds at random, and the higher test F1 wins the round. */
export function Contest({ task, sides }: { task: Task; sides: Side[] }) {
  const [rounds, setRounds] = useState(() => [play(sides)]);
  const more = (count: number) =>
    setRounds((earlier) => [...earlier, ...Array.from({ length: count }, () => play(sides))]);
  const ties = rounds.filter(({ winner }) => winner < 0).length;
  return (
    <div class="lesson-figure contest">
      <div class="twins">
        {sides.map((side, place) => (
          <Contestant key={place} {...{ task, side, place, rounds }} />
        ))}
      </div>
      <div class="row">
        <button type="button" class="button primary" onClick={() => more(1)}>
          Run again
        </button>
        <button type="button" class="button" onClick={() => more(100)}>
          100 more rounds
        </button>
        <span class="muted" aria-live="polite">
          {counted(rounds.length, "round")}
          {ties > 0 && `, with ${counted(ties, "tie")}`}
        </span>
      </div>
    </div>
  );
}

interface ContestantProps {
  task: Task;
  side: Side;
  place: number;
  rounds: Round[];
}

function Contestant({ task, side: { cell, runs }, place, rounds }: ContestantProps) {
  const { fits, failure } = useFits(cell);
  const latest = rounds[rounds.length - 1];
  const wins = rounds.filter(({ winner }) => winner === place).length;
  return (
    <div class={latest.winner === place ? "winner" : undefined}>
      <p class="heading">
        <b>{counted(cell.neurons, "neuron")}</b>, {runs > 1 ? `best of ${runs}` : "one run"}
      </p>
      <FitCard
        task={task}
        fit={fits?.[latest.places[place]]}
        failure={failure}
        places={latest.decimals}
      />
      <p class="wins" style={{ "--share": wins / rounds.length }}>
        Won {whole(wins)} ({percent(wins / rounds.length)})
      </p>
    </div>
  );
}

/** Counts of raised hands, before and after the lesson. */
import { useEffect, useState } from "preact/hooks";
import { percent } from "../base/numbers";
import { siteUrl } from "../base/page";

const QUESTIONS = {
  "You train the same small network twice on the same data. The two fits will be…": [
    "identical",
    "very close",
    "sometimes far apart",
  ],
  "Your network fits badly. What do you try first?": [
    "more neurons",
    "training for longer",
    "the same again, from another seed",
  ],
  "Ten accurate models all rely on gene X. So gene X is…": [
    "a cause of the disease",
    "needed to predict it",
    "perhaps neither",
  ],
};
const KEY = `many-fits poll v1 ${siteUrl("")}`;
const TIMES = ["Before", "After"];

type Counts = Record<string, number>;

function stored(): Counts {
  return JSON.parse(localStorage.getItem(KEY) ?? "{}");
}

export function Poll() {
  const [counts, setCounts] = useState<Counts>({});
  const [cleared, setCleared] = useState<Counts>();
  const [unsaved, setUnsaved] = useState(false);

  /** Changes what is stored now, which another tab may have added to. */
  function change(edit: (now: Counts) => Counts): void {
    try {
      const edited = edit(stored());
      localStorage.setItem(KEY, JSON.stringify(edited));
      setCounts(edited);
    } catch {
      setCounts(edit(counts));
      setUnsaved(true);
    }
  }

  useEffect(() => {
    function refresh(): void {
      try {
        setCounts(stored());
      } catch {
        setUnsaved(true);
      }
    }
    refresh();
    addEventListener("storage", refresh);
    return () => removeEventListener("storage", refresh);
  }, []);

  function resetOrUndo(): void {
    change((now) => (cleared ? { ...cleared, ...now } : {}));
    setCleared(cleared ? undefined : counts);
  }

  return (
    <>
      {Object.entries(QUESTIONS).map(([question, options]) => (
        <table class="card question" key={question}>
          <caption>{question}</caption>
          <tbody>
            <tr>
              <td />
              {TIMES.map((time) => (
                <th key={time} scope="col">
                  {time}
                </th>
              ))}
            </tr>
            {options.map((option) => (
              <tr key={option}>
                <th scope="row">{option}</th>
                {TIMES.map((time) => {
                  const name = `${time}: ${option}`;
                  const total = options.reduce((sum, o) => sum + (counts[`${time}: ${o}`] ?? 0), 0);
                  const share = (counts[name] ?? 0) / total || 0;
                  return (
                    <td key={time} class={time.toLowerCase()}>
                      <input
                        type="number"
                        min={0}
                        aria-label={name}
                        value={counts[name] || ""}
                        onInput={({ currentTarget: { valueAsNumber } }) =>
                          change((now) => ({ ...now, [name]: Math.max(0, valueAsNumber || 0) }))
                        }
                      />
                      <span style={{ "--share": `${100 * share}%` }}>
                        {total > 0 && percent(share)}
                      </span>
                    </td>
                  );
                })}
              </tr>
            ))}
          </tbody>
        </table>
      ))}
      {unsaved && <p role="alert">This browser will not store the counts. Keep this tab open.</p>}
      <button type="button" class="button" onClick={resetOrUndo}>
        {cleared ? "Undo the reset" : "Reset the counts"}
      </button>
    </>
  );
}

/** Counts of raised hands, before and after the lesson. */
import { useEffect, useState } from "preact/hooks";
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

export function Poll() {
  const [counts, setCounts] = useState<Counts>({});
  const [unsaved, setUnsaved] = useState(false);
  // They must still be here when the teacher comes back from the lesson's other pages.
  const stored = async <T,>(use: (storage: Storage) => T) => use(localStorage);

  useEffect(() => {
    stored((storage) => setCounts(JSON.parse(storage.getItem(KEY) ?? "{}"))).catch(() => {});
  }, []);

  function keep(hands: Counts): void {
    setCounts(hands);
    stored((storage) => storage.setItem(KEY, JSON.stringify(hands))).catch(() => setUnsaved(true));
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
                  const share = Math.round((100 * (counts[name] ?? 0)) / total);
                  return (
                    <td key={time} class={time.toLowerCase()}>
                      <input
                        type="number"
                        min={0}
                        aria-label={name}
                        value={counts[name] || ""}
                        onInput={({ currentTarget: { valueAsNumber } }) =>
                          keep({ ...counts, [name]: Math.max(0, valueAsNumber || 0) })
                        }
                      />
                      <span style={{ "--share": `${share || 0}%` }}>
                        {total > 0 && `${share}%`}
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
      <button type="button" class="button" onClick={() => keep({})}>
        Reset the counts
      </button>
    </>
  );
}

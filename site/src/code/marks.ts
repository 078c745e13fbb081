/** The editor's marks: the lines that were changed, and the line of an error. */
import { type EditorState, StateEffect, StateField } from "@codemirror/state";
import { Decoration, type DecorationSet, EditorView } from "@codemirror/view";

const CHANGED = Decoration.line({ class: "cm-changed" });
const FAULTY = Decoration.line({ class: "cm-faulty" });

/** The numbers, from 1, of the lines outside the longest run of lines that both texts share. */
export function changedLines(before: string, after: string): number[] {
  const [old, now] = [before, after].map((text) => text.split("\n"));
  // shared[i][j] counts the lines that now[i...] and old[j...] have in common, in order.
  const shared = Array.from({ length: now.length + 1 }, () => new Uint16Array(old.length + 1));
  for (let i = now.length - 1; i >= 0; i--) {
    for (let j = old.length - 1; j >= 0; j--) {
      const without = Math.max(shared[i + 1][j], shared[i][j + 1]);
      shared[i][j] = now[i] === old[j] ? shared[i + 1][j + 1] + 1 : without;
    }
  }
  const changed = [];
  for (let i = 0, j = 0; i < now.length;) {
    if (now[i] === old[j]) [i, j] = [i + 1, j + 1];
    else if (j < old.length && shared[i][j + 1] >= shared[i + 1][j]) j++;
    else if (now[i++].trim()) changed.push(i);
  }
  return changed;
}

export function changeMarks(unchanged: string) {
  return EditorView.decorations.compute(["doc"], ({ doc }: EditorState) => {
    const lines = changedLines(unchanged, doc.toString());
    return Decoration.set(lines.map((line) => CHANGED.range(doc.line(line).from)));
  });
}

/** Its value is the position at which the faulty line starts, or null for none. */
export const markFault = StateEffect.define<number | null>();

export const faultMark = StateField.define<DecorationSet>({
  create: () => Decoration.none,
  update(marks, { effects, changes }) {
    const effect = effects.find((each) => each.is(markFault));
    if (!effect) return marks.map(changes);
    return effect.value === null ? Decoration.none : Decoration.set(FAULTY.range(effect.value));
  },
  provide: (field) => EditorView.decorations.from(field),
});

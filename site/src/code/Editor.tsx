import { defaultKeymap, history, historyKeymap, indentWithTab } from "@codemirror/commands";
import { pythonLanguage } from "@codemirror/lang-python";
import {
  bracketMatching,
  indentOnInput,
  indentUnit,
  syntaxHighlighting,
} from "@codemirror/language";
import { EditorView, keymap, lineNumbers } from "@codemirror/view";
import { classHighlighter } from "@lezer/highlight";
import { useLayoutEffect, useRef } from "preact/hooks";
import type { Draft } from "./draft";
import { changedLines, changeMarks, faultMark, markFault } from "./marks";

interface Props {
  draft: Draft;
  faultyLine?: number | null;
  onRun: () => void;
}

export function Editor({ draft, faultyLine, onRun }: Props) {
  const holder = useRef<HTMLDivElement>(null);
  const view = useRef<EditorView | undefined>(undefined);
  const code = draft.code.value;

  useLayoutEffect(() => {
    const run = () => {
      onRun();
      return true;
    };
    const editor = new EditorView({
      parent: holder.current ?? undefined,
      doc: code,
      extensions: [
        lineNumbers(),
        history(),
        pythonLanguage,
        indentUnit.of("    "),
        indentOnInput(),
        bracketMatching(),
        syntaxHighlighting(classHighlighter),
        changeMarks(draft.doc.unchanged),
        faultMark,
        keymap.of([{ key: "Mod-Enter", run }, indentWithTab, ...defaultKeymap, ...historyKeymap]),
        EditorView.contentAttributes.of({ "aria-label": "Python code", tabindex: "0" }),
        EditorView.updateListener.of(({ docChanged, state }) => {
          if (docChanged) draft.edit(state.doc.toString());
        }),
      ],
    });
    view.current = editor;
    // Line 1 is only the file's description.
    const [firstChange] = changedLines(draft.doc.unchanged, code).filter((line) => line > 1);
    reveal(editor, firstChange);
    return () => editor.destroy();
  }, [draft]);

  useLayoutEffect(() => {
    const shown = view.current?.state.doc.toString();
    if (shown === undefined || shown === draft.code.peek()) return;
    view.current?.dispatch({ changes: { from: 0, to: shown.length, insert: code } });
  }, [code, draft]);

  useLayoutEffect(() => {
    const editor = view.current;
    if (!editor) return;
    const { doc } = editor.state;
    const line = faultyLine && doc.line(Math.max(1, Math.min(doc.lines, Math.round(faultyLine))));
    editor.dispatch({ effects: markFault.of(line ? line.from : null) });
    // The editor may reach below the screen, so this scrolls the page too.
    if (line) editor.dispatch({ effects: EditorView.scrollIntoView(line.from, { yMargin: 40 }) });
  }, [faultyLine]);

  return <div ref={holder} class="code-editor" />;
}

/** Scroll the editor, and not the page, until a line is in sight. */
function reveal(editor: EditorView, line?: number): void {
  if (!line) return;
  editor.requestMeasure({
    read: () => editor.lineBlockAt(editor.state.doc.line(line).from),
    write({ top, bottom }) {
      const { scrollTop, clientHeight } = editor.scrollDOM;
      const inSight = scrollTop <= top && bottom <= scrollTop + clientHeight - 80;
      if (inSight) return;
      editor.scrollDOM.scrollTop = top - clientHeight / 3;
      // A new editor may miss the scroll event, and would then draw none of these lines.
      editor.requestMeasure({ read() {} });
    },
  });
}

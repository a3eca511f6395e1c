import { autocompletion, type CompletionContext } from "@codemirror/autocomplete";
import { typescriptLanguage } from "@codemirror/lang-javascript";
import { pythonLanguage } from "@codemirror/lang-python";
import { indentUnit } from "@codemirror/language";
import { type Diagnostic, linter, setDiagnostics } from "@codemirror/lint";
import { EditorView, type Text, tooltips } from "@uiw/react-codemirror";
import { type ReactNode, useCallback, useEffect, useMemo, useRef, useState } from "react";
import CodeMirror from "@/components/ui/code-mirror";
import type { FieldProblem } from "@/lib/platform/refusal";
import { languageOf } from "./code-file";
import { completePython, completeTypeScript, type KnownNames } from "./complete-ctx";
import { indentOf } from "./starters";

export type SourceProps = {
  path: string;
  value: string;
  onChange: (text: string) => void;
  readOnly: boolean;
  known: KnownNames;
  /** Those that begin with a line are marked there. */
  problems: FieldProblem[];
};

const theme = EditorView.theme({
  ".cm-tooltip": { background: "var(--surface)", borderColor: "var(--line-strong)", borderRadius: "6px" },
  ".cm-tooltip.cm-tooltip-autocomplete > ul": { font: "12px/20px var(--font-mono)" },
  ".cm-tooltip.cm-tooltip-autocomplete > ul > li": { padding: "3px 8px" },
  ".cm-tooltip-autocomplete ul li[aria-selected]": { background: "var(--accent-solid)" },
});

function diagnosticsFor(problems: FieldProblem[], text: Text): Diagnostic[] {
  return problems.flatMap(({ message, line, column = 1 }) => {
    if (!line || line > text.lines) return [];
    const { from, to } = text.line(line);
    return { from: Math.min(from + column - 1, to), to, severity: "error", message };
  });
}

export default function SourceMirror(props: SourceProps): ReactNode {
  const { path, value, readOnly } = props;
  const [view, setView] = useState<EditorView>();
  // A new callback would make the editor configure itself again, and close its completions.
  const latest = useRef(props);
  useEffect(() => {
    latest.current = props;
  });
  const onChange = useCallback((text: string) => latest.current.onChange(text), []);

  const language = languageOf(path);
  const indent = language === "python" ? indentOf(value) : undefined;
  const extensions = useMemo(
    () => [
      typescriptLanguage.data.of({
        autocomplete: (context: CompletionContext) => completeTypeScript(context, latest.current.known),
      }),
      pythonLanguage.data.of({
        autocomplete: (context: CompletionContext) => completePython(context, latest.current.known),
      }),
      indent ? indentUnit.of(indent) : [],
      autocompletion({ icons: false }),
      tooltips({ position: "fixed" }),
      linter(null),
      theme,
    ],
    [indent],
  );

  const problems = JSON.stringify(props.problems);
  useEffect(() => {
    view?.dispatch(setDiagnostics(view.state, diagnosticsFor(JSON.parse(problems), view.state.doc)));
  }, [view, problems]);

  return (
    <CodeMirror
      {...{ value, onChange, readOnly, extensions }}
      label={path}
      language={language}
      onCreateEditor={setView}
      minHeight={240}
      maxHeight="70dvh"
    />
  );
}

import { syntaxHighlighting } from "@codemirror/language";
import { classHighlighter } from "@lezer/highlight";
import ReactCodeMirror, { EditorView, type Extension } from "@uiw/react-codemirror";
import { type ReactNode, useMemo } from "react";
import { type CodeLanguage, languageSupport } from "./code-languages";
import { useFieldControl } from "./field";

export type CodeEditorProps = {
  value: string;
  onChange?: (value: string) => void;
  onBlur?: () => void;
  language?: CodeLanguage;
  /** Needed only outside a Field. */
  label?: string;
  minHeight?: string | number;
  maxHeight?: string | number;
  readOnly?: boolean;
  placeholder?: string;
  /** Keep the same array between renders: a new one configures the editor again. */
  extensions?: Extension[];
  onCreateEditor?: (view: EditorView) => void;
};

const SETUP = {
  foldGutter: false,
  highlightActiveLine: false,
  highlightActiveLineGutter: false,
  drawSelection: false,
  autocompletion: false,
  syntaxHighlighting: false,
};

const theme = EditorView.theme({
  "&": { fontSize: "12px" },
  "&.cm-focused": { outline: "none" },
  ".cm-scroller": { fontFamily: "var(--font-mono)", lineHeight: "20px" },
  ".cm-content": { caretColor: "var(--fg)", padding: "6px 0" },
  ".cm-line": { padding: "0 10px" },
  ".cm-gutters, .cm-panels": { background: "var(--surface)", color: "var(--muted)", border: "none" },
  ".cm-lineNumbers .cm-gutterElement": { minWidth: "28px" },
  ".cm-placeholder": { color: "var(--muted)" },
});

function length(size: string | number): string {
  return typeof size === "number" ? `${size}px` : size;
}

export default function CodeMirror(props: CodeEditorProps): ReactNode {
  const { language = "text", label, minHeight = 96, maxHeight = 560, extensions: more } = props;
  const { id, "aria-describedby": describedBy, "aria-invalid": invalid } = useFieldControl();
  const extensions = useMemo(
    () => [
      languageSupport(language) ?? [],
      syntaxHighlighting(classHighlighter),
      // A wrapped line starts at the margin, which in Python reads as the end of a block.
      language === "python" ? [] : EditorView.lineWrapping,
      EditorView.contentAttributes.of({
        tabindex: "0",
        ...(label ? { "aria-label": label } : { "aria-labelledby": `${id}-label` }),
        ...(describedBy && { "aria-describedby": describedBy }),
        ...(invalid && { "aria-invalid": "true" }),
      }),
      more ?? [],
    ],
    [language, label, id, describedBy, invalid, more],
  );
  return (
    <ReactCodeMirror
      value={props.value}
      onChange={props.onChange}
      onBlur={props.onBlur}
      onCreateEditor={props.onCreateEditor}
      readOnly={props.readOnly}
      placeholder={props.placeholder}
      minHeight={length(minHeight)}
      maxHeight={length(maxHeight)}
      theme={theme}
      basicSetup={SETUP}
      extensions={extensions}
      // Tab must move on to the next control.
      indentWithTab={false}
    />
  );
}

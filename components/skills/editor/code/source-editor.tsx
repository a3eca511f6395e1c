import dynamic from "next/dynamic";
import type { ReactNode } from "react";
import { ErrorLine } from "@/components/schema-form/field-group";
import { inputFieldsOf } from "@/components/schema-form/schema-form";
import type { SectionProps } from "@/components/skills/editor/section";
import { cn } from "@/components/ui/cn";
import { CONTROL_STYLE, FOCUS_WITHIN_STYLE } from "@/components/ui/control-style";
import { EditorLoading } from "@/components/ui/editor-loading";

const SourceMirror = dynamic(() => import("./source-mirror"), { ssr: false, loading: EditorLoading });

/** One of the skill's text files, with what is wrong with it. */
export function SourceEditor({
  draft,
  change,
  problems,
  readOnly,
  path,
}: SectionProps & { path: string }): ReactNode {
  const text = draft.files[path];
  if (typeof text !== "string") return null;
  const own = problems.filter((problem) => problem.path === `files.${path}`);
  const known = {
    input: inputFieldsOf(draft.input_schema).map(({ key }) => key),
    steps: draft.steps.map(({ id }) => String(id)),
  };
  return (
    <div className="flex min-w-0 flex-col gap-1.5">
      <div
        className={cn(
          CONTROL_STYLE,
          FOCUS_WITHIN_STYLE,
          "min-h-60 overflow-hidden",
          own[0] && "border-danger",
        )}
      >
        <SourceMirror
          key={path}
          {...{ path, readOnly, known }}
          problems={own}
          value={text}
          onChange={(edited) => change({ files: { ...draft.files, [path]: edited } })}
        />
      </div>
      {own.map(({ message }) => (
        <ErrorLine key={message} message={message} />
      ))}
    </div>
  );
}

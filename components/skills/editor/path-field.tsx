import type { ComponentProps, ReactNode } from "react";
import { FieldAdvice } from "@/components/routing/editor/field-advice";
import { Field } from "@/components/ui/field";
import type { FieldProblem } from "@/lib/platform/refusal";
import { problemAt } from "./problem-at";

type Props = ComponentProps<typeof Field> & { path: string; problems: FieldProblem[] };

/** A field that shows the problem at its place in the document, and that a list of problems can lead to. */
export function PathField({ path, problems, className, error, ...field }: Props): ReactNode {
  return (
    <div data-path={path} className={className}>
      <Field error={error ?? problemAt(problems, path)} {...field} />
      <FieldAdvice path={path} className="mt-1.5" />
    </div>
  );
}

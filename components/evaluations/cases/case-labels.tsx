import type { ReactNode } from "react";
import { Badge } from "@/components/ui/badge";
import type { Case, Origin } from "@/lib/evaluations/cases/case";
import { shorten } from "@/lib/platform/shorten";

export const ORIGIN_LABELS: Record<Origin, string> = {
  given: "Given",
  file: "From a file",
  call: "From a call",
  playground: "From the playground",
  model: "Drafted by a model",
  example: "A skill's example",
  skill_file: "From a skill's file",
  search: "From a search",
};

export function ModelLabelled(): ReactNode {
  return <Badge tone="warning">Model-labelled</Badge>;
}

export function Expected({
  skill,
  not_skill,
  input,
}: Pick<Case, "skill" | "not_skill" | "input">): ReactNode {
  if (!skill && !not_skill) return "No skill";
  return (
    <>
      {not_skill && "Anything but "}
      <span className="font-mono text-fg">{skill ?? not_skill}</span>
      {input && <span className="font-mono text-muted text-xs"> {shorten(JSON.stringify(input), 200)}</span>}
    </>
  );
}

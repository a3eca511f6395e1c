import type { FieldProblem } from "@/lib/platform/refusal";
import type { SkillDocument } from "@/lib/skills/document";

/** What the editor gives each of its sections. */
export type SectionProps = {
  /** Has every default filled in, but may be invalid while someone types. */
  draft: SkillDocument;
  /** Replaces top-level fields. Undefined removes an optional one. */
  change: (fields: Partial<SkillDocument>) => void;
  /** For the whole document, by dotted path, such as `steps.0.params.path`. */
  problems: FieldProblem[];
  readOnly: boolean;
  /** The skill's, or the one chosen for a new skill. */
  team?: string;
};

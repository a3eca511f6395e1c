import type { FieldChange } from "@/components/skills/versions/changed-fields";

export const INTENT_LABELS = {
  draft: "Save draft",
  stage: "Stage",
  publish: "Publish",
  review: "Ask for review",
  access: "Save access",
};

export type Intent = keyof typeof INTENT_LABELS;

export const ACCESS_LISTS = ["allowed_agents", "allowed_roles"] as const;

export function isAccessChange({ path }: FieldChange): boolean {
  return ACCESS_LISTS.some((list) => list === path[0]);
}

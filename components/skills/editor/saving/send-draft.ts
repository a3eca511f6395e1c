import { saveAccessAction, saveSkillAction } from "@/app/(console)/skills/actions";
import type { Edit } from "@/components/skills/editor/use-edit";
import type { ActionFailure } from "@/components/ui/action-result";
import { sameJson } from "@/lib/platform/json";
import type { FieldProblem } from "@/lib/platform/refusal";
import type { AccessLists } from "@/lib/skills/change-access";
import type { SkillDocument } from "@/lib/skills/document";
import { ACCESS_LISTS, type Intent } from "./intents";

export type Sent = { done?: string; version?: string; warnings?: FieldProblem[]; failure?: ActionFailure };

const SAVES = {
  draft: { channel: "draft", done: "Saved draft" },
  stage: { channel: "staging", done: "Staged" },
  publish: { channel: "stable", done: "Published" },
} as const;

function changedLists(draft: SkillDocument, saved: SkillDocument | undefined): AccessLists {
  const changed = ACCESS_LISTS.filter((list) => !sameJson(draft[list] ?? [], saved?.[list] ?? []));
  return Object.fromEntries(changed.map((list) => [list, draft[list]]));
}

export async function sendDraft(
  intent: Intent,
  { draft, opened, lineage }: Pick<Edit, "draft" | "opened" | "lineage">,
): Promise<Sent> {
  const { allowed_agents: _agents, allowed_roles: _roles, ...definition } = draft;
  const { name } = draft;
  const lists = changedLists(draft, opened?.latest);
  if (intent === "access") {
    const granted = await saveAccessAction({ name, ...lists, if_match: opened?.etag });
    return granted.ok ? { done: "Saved access" } : { failure: granted };
  }

  const { channel, done } = SAVES[intent];
  const guard = opened ? { if_match: opened.etag } : { create_only: true };
  const document = { ...definition, ...lists };
  const saved = await saveSkillAction({ name, channel, document, lineage, ...guard });
  if (!saved.ok) return { failure: saved };
  const { version, warnings } = saved.value;
  return { done: `${done} ${version}`, version, warnings };
}

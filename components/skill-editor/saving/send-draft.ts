import type { ActionFailure } from "@/app/_server/action-result";
import { publishVersionAction, saveAccessAction, saveSkillAction } from "@/app/(console)/skills/actions";
import type { OpenedSkill } from "@/lib/authoring/open-skill";
import { sameJson } from "@/lib/platform/json";
import type { FieldProblem } from "@/lib/platform/refusal";
import type { AccessLists } from "@/lib/skills/change-access";
import type { SkillDocument } from "@/lib/skills/document";
import { ACCESS_LISTS, type Intent } from "./intents";

/** Both are there when a draft was saved and then could not be staged or published. */
export type Sent = { done?: string; warnings?: FieldProblem[]; failure?: ActionFailure };

function changedLists(draft: SkillDocument, saved: SkillDocument | undefined): AccessLists {
  const changed = ACCESS_LISTS.filter((list) => !sameJson(draft[list] ?? [], saved?.[list] ?? []));
  return Object.fromEntries(changed.map((list) => [list, draft[list]]));
}

export async function sendDraft(
  intent: Intent,
  draft: SkillDocument,
  opened: OpenedSkill | undefined,
): Promise<Sent> {
  const { allowed_agents: _agents, allowed_roles: _roles, ...definition } = draft;
  const { name } = draft;
  const lists = changedLists(draft, opened?.latest);
  if (intent === "access" && opened) {
    const granted = await saveAccessAction({ name, ...lists, if_match: opened.etag });
    return granted.ok ? { done: "Saved access" } : { failure: granted };
  }

  // Publishing straight past a draft would leave that older draft for the editor to open next time.
  const target = intent === "stage" ? "staging" : "stable";
  const channel = intent !== "draft" && !opened?.channels.draft ? target : "draft";
  const guard = opened ? { if_match: opened.etag } : { create_only: true };
  const saved = await saveSkillAction({ name, channel, document: { ...definition, ...lists }, ...guard });
  if (!saved.ok) return { failure: saved };
  const { version, warnings } = saved.value;
  const asDraft = { done: `Saved draft ${version}`, warnings };
  if (intent === "draft") return asDraft;
  if (intent === "stage") {
    const again = { name, document: definition, if_match: saved.value.etag };
    const staged = channel === "staging" ? saved : await saveSkillAction({ ...again, channel: "staging" });
    return staged.ok ? { done: `Staged ${version}`, warnings } : { ...asDraft, failure: staged };
  }
  const published = channel === "stable" ? saved : await publishVersionAction({ name, version });
  return published.ok ? { done: `Published ${version}`, warnings } : { ...asDraft, failure: published };
}

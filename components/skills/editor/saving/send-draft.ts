import { askForReviewAction } from "@/app/(console)/requests/actions";
import { saveAccessAction, saveSkillAction } from "@/app/(console)/skills/actions";
import type { Edit } from "@/components/skills/editor/use-edit";
import { changedFields } from "@/components/skills/versions/changed-fields";
import type { ActionFailure } from "@/components/ui/action-result";
import { UNREACHABLE } from "@/components/ui/use-action";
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
  review: { channel: "draft", done: "Saved draft" },
} as const;

function changedLists(draft: SkillDocument, saved: SkillDocument | undefined): AccessLists {
  const changed = ACCESS_LISTS.filter((list) => !sameJson(draft[list] ?? [], saved?.[list] ?? []));
  return Object.fromEntries(changed.map((list) => [list, draft[list]]));
}

export type Sending = Pick<Edit, "draft" | "opened" | "lineage">;

/** The version is stored by now, so a request that fails must not look like a lost edit. */
async function askAfterSaving(name: string, saved: Sent & { version: string }, note?: string): Promise<Sent> {
  const { version, warnings = [] } = saved;
  const asked = await askForReviewAction({ name, version, note }).catch(() => UNREACHABLE);
  if (asked.ok) return { ...saved, done: `Asked for a review of ${version}` };
  const message = `No review was asked for. ${asked.message}`;
  return {
    ...saved,
    warnings: [{ path: "", code: asked.code ?? "server.action_failed", message }, ...warnings],
  };
}

/** `team` is for a new skill, and `note` for a reviewer. */
export async function sendDraft(
  { intent, team, note }: { intent: Intent; team?: string; note?: string },
  { draft, opened, lineage }: Sending,
): Promise<Sent> {
  const { allowed_agents: _agents, allowed_roles: _roles, ...definition } = draft;
  const { name } = draft;
  const lists = changedLists(draft, opened?.latest);
  if (intent === "access") {
    const granted = await saveAccessAction({ name, ...lists, if_match: opened?.etag });
    return granted.ok ? { done: "Saved access" } : { failure: granted };
  }

  if (
    intent === "review" &&
    opened?.isWaiting &&
    !opened.behind &&
    changedFields(opened.shown, draft).length === 0
  ) {
    const { version } = opened.shown;
    const asked = await askForReviewAction({ name, version, note });
    return asked.ok ? { done: `Asked for a review of ${version}`, version } : { failure: asked };
  }

  const { channel, done } = SAVES[intent];
  const guard = opened ? { if_match: opened.etag } : { create_only: true };
  const document = { ...definition, ...lists, ...(!opened && { team }) };
  const saved = await saveSkillAction({ name, channel, document, lineage, ...guard });
  if (!saved.ok) return { failure: saved };
  const { version, warnings } = saved.value;
  const sent = { done: `${done} ${version}`, version, warnings };
  return intent === "review" ? askAfterSaving(name, sent, note) : sent;
}

import { useRouter } from "next/navigation";
import { useState } from "react";
import { toast } from "sonner";
import { openSkillAction, reviewSkillAction } from "@/app/(console)/skills/actions";
import type { Refused } from "@/components/skill-editor/review/use-problems";
import type { Edit } from "@/components/skill-editor/use-edit";
import { UNREACHABLE, useAction } from "@/components/ui/use-action";
import { useUrlState } from "@/components/ui/use-url-state";
import type { OpenedSkill } from "@/lib/authoring/open-skill";
import { sameJson } from "@/lib/platform/json";
import type { FieldProblem } from "@/lib/platform/refusal";
import type { SkillDocument } from "@/lib/skills/document";
import type { Intent } from "./intents";
import { type Sent, sendDraft } from "./send-draft";

export type Attempt = Sent & {
  intent: Intent;
  blockers: FieldProblem[];
  /** What someone else saved meanwhile. */
  theirs?: OpenedSkill;
  pending?: boolean;
};

export type Saving = {
  attempt?: Attempt;
  checking: boolean;
  refused?: Refused;
  /** The skill now exists, and the browser is on its way there. */
  created: boolean;
  begin: (intent: Intent, draft?: SkillDocument) => Promise<void>;
  confirm: () => Promise<void>;
  cancel: () => void;
};

function announce({ done, warnings = [] }: Sent): void {
  const messages = [...new Set(warnings.map(({ message }) => message))];
  if (messages.length === 0) toast.success(done);
  else
    toast.warning(`${done}, with warnings`, { description: messages.slice(0, 3).join(" "), duration: 8_000 });
}

function holdsTheSame(one: OpenedSkill, other: OpenedSkill): boolean {
  return sameJson([one.latest, one.channels], [other.latest, other.channels]);
}

export function useSaving(edit: Edit, goTo: (path: string) => void): Saving {
  const router = useRouter();
  const url = useUrlState();
  const [attempt, setAttempt] = useState<Attempt>();
  const [refused, setRefused] = useState<Refused>();
  const [created, setCreated] = useState(false);
  const check = useAction(reviewSkillAction, { refresh: false });
  const reopen = useAction(openSkillAction, { refresh: false });

  function refuse(draft: SkillDocument, errors: FieldProblem[]): void {
    setAttempt(undefined);
    setRefused({ draft, errors, blockers: [] });
    goTo(errors[0]?.path ?? "");
  }

  async function begin(intent: Intent, draft = edit.draft): Promise<void> {
    setAttempt(undefined);
    const review = await check.run({ document: draft });
    if (!review.ok) return;
    const { errors, blockers } = review.value;
    if (errors.length > 0) refuse(draft, errors);
    else setAttempt({ intent, blockers });
  }

  async function send(asked: Attempt, opened: OpenedSkill | undefined): Promise<void> {
    const { draft } = edit;
    const sent = await sendDraft(asked.intent, draft, opened).catch((): Sent => ({ failure: UNREACHABLE }));
    const { failure } = sent;
    if (!opened && sent.done) {
      announce(sent);
      setCreated(true);
      return router.replace(`/skills/${draft.name}${url.get("tab") ? `?tab=${url.get("tab")}` : ""}`);
    }
    if (!opened && failure?.errors.some(({ path }) => path === "name")) return refuse(draft, failure.errors);

    const isStale = failure?.status === 412;
    const read = opened && (sent.done || isStale) ? await reopen.run({ name: draft.name }) : undefined;
    const fresh = read?.ok ? read.value : undefined;
    if (opened && fresh && isStale) {
      // Disabling a skill changes its tag too, and leaves nothing to merge.
      if (fresh.etag !== opened.etag && holdsTheSame(fresh, opened)) return send(asked, fresh);
      return setAttempt({ ...asked, theirs: fresh });
    }
    if (fresh) {
      edit.rebase(fresh);
      url.set({ version: null }, { shallow: true });
      router.refresh();
    }
    if (failure) setRefused({ draft, errors: [], blockers: failure.errors });
    else announce(sent);
    setAttempt(failure && { ...asked, ...sent });
  }

  async function confirm(): Promise<void> {
    if (!attempt) return;
    const asked = { intent: attempt.intent, blockers: attempt.blockers };
    setAttempt({ ...asked, pending: true });
    await send(asked, edit.opened);
  }

  return {
    attempt,
    refused,
    created,
    checking: check.pending,
    begin,
    confirm,
    cancel: () => setAttempt((now) => (now?.pending ? now : undefined)),
  };
}

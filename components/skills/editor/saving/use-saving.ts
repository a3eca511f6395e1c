import { useRouter } from "next/navigation";
import { useQueryState } from "nuqs";
import { useState } from "react";
import { toast } from "sonner";
import { openSkillAction, reopenSkillAction, reviewSkillAction } from "@/app/(console)/skills/actions";
import type { Refused } from "@/components/skills/editor/review/use-problems";
import type { Edit } from "@/components/skills/editor/use-edit";
import { UNREACHABLE, useAction } from "@/components/ui/use-action";
import type { FieldProblem } from "@/lib/platform/refusal";
import type { SkillDocument } from "@/lib/skills/document";
import type { Intent } from "./intents";
import { type Meeting, meetingOf } from "./meeting";
import type { Sending } from "./send-draft";
import { type Sent, sendDraft } from "./send-draft";

export type Attempt = Sent & {
  intent: Intent;
  blockers: FieldProblem[];
  pending?: boolean;
  /** For a reviewer. */
  note?: string;
};

export type Saving = {
  team?: string;
  attempt?: Attempt;
  /** Others' changes to merge first, and the save that goes on afterwards. */
  meeting?: Meeting & { intent?: Intent };
  checking: boolean;
  refused?: Refused;
  /** The skill now exists, and the browser is on its way there. */
  created: boolean;
  begin: (intent: Intent) => void;
  /** Opens the merge with what stable has got since the shown version was made. */
  catchUp: (intent?: Intent) => void;
  merge: (merged: SkillDocument) => void;
  confirm: (note: string) => Promise<void>;
  cancel: () => void;
};

function announce({ done, warnings = [] }: Sent): void {
  const messages = [...new Set(warnings.map(({ message }) => message))];
  if (messages.length === 0) toast.success(done);
  else
    toast.warning(`${done}, with warnings`, { description: messages.slice(0, 3).join(" "), duration: 8_000 });
}

export function useSaving(edit: Edit, team: string | undefined, goTo: (path: string) => void): Saving {
  const router = useRouter();
  const [, setVersion] = useQueryState("version");
  const [tab] = useQueryState("tab");
  const [attempt, setAttempt] = useState<Attempt>();
  const [meeting, setMeeting] = useState<Saving["meeting"]>();
  const [refused, setRefused] = useState<Refused>();
  const [created, setCreated] = useState(false);
  const check = useAction(reviewSkillAction, { refresh: false });
  const open = useAction(openSkillAction, { refresh: false });
  const reopen = useAction(reopenSkillAction, { refresh: false });

  function refuse(draft: SkillDocument, errors: FieldProblem[]): void {
    setAttempt(undefined);
    setRefused({ draft, errors, blockers: [] });
    goTo(errors[0]?.path ?? "");
  }

  async function review(intent: Intent, draft: SkillDocument): Promise<void> {
    setAttempt(undefined);
    const checked = await check.run({ document: draft, team });
    if (!checked.ok) return;
    const { errors, blockers } = checked.value;
    if (errors.length > 0) refuse(draft, errors);
    else setAttempt({ intent, blockers });
  }

  function catchUp(intent?: Intent): void {
    const behind = edit.opened?.behind;
    if (behind) setMeeting({ merges: [behind], intent });
  }

  function merge(draft: SkillDocument): void {
    if (!meeting) return;
    const { reopened, intent } = meeting;
    setMeeting(undefined);
    if (reopened) edit.rebase(reopened.opened, { draft, lineage: reopened.lineage });
    else edit.takeMerged(draft);
    if (intent) review(intent, draft);
  }

  /** The editor stays on what it saved, even where someone's draft or a staged version is the latest. */
  async function show(name: string, version: string | undefined): Promise<void> {
    const read = await open.run({ name, version });
    if (!read.ok) return;
    const { shown, latest } = read.value;
    edit.rebase(read.value);
    await setVersion(shown.version === latest.version ? null : shown.version);
    router.refresh();
  }

  async function send(asked: Attempt, sending: Sending): Promise<void> {
    const { draft, opened, lineage } = sending;
    const { name } = draft;
    const sent = await sendDraft({ ...asked, team }, sending).catch((): Sent => ({ failure: UNREACHABLE }));
    const { failure } = sent;
    if (!failure) {
      if (opened) await show(name, sent.version);
      announce(sent);
      if (opened) return setAttempt(undefined);
      setCreated(true);
      return router.replace(`/skills/${name}${tab ? `?tab=${tab}` : ""}`);
    }
    if (!opened && failure.errors.some(({ path }) => path === "name")) return refuse(draft, failure.errors);

    if (opened && lineage && failure.status === 412) {
      const read = await reopen.run({
        name,
        lineage,
        shown: opened.shown.version,
        latest: opened.latest.version,
      });
      const met = read.ok ? meetingOf(opened, read.value) : undefined;
      if (met?.merges.length) {
        setAttempt(undefined);
        return setMeeting({ ...met, intent: asked.intent });
      }
      // Disabling a skill changes its tag too, and leaves nothing to merge.
      if (read.ok && read.value.opened.etag !== opened.etag) return send(asked, { draft, ...read.value });
    }
    setRefused({ draft, errors: [], blockers: failure.errors });
    setAttempt({ ...asked, failure });
  }

  async function confirm(note: string): Promise<void> {
    if (!attempt) return;
    const asked = { intent: attempt.intent, blockers: attempt.blockers, note };
    setAttempt({ ...asked, pending: true });
    await send(asked, edit);
  }

  return {
    team,
    attempt,
    refused,
    created,
    checking: check.pending,
    meeting,
    begin: (intent) =>
      edit.catchUp === "due" && intent !== "access" ? catchUp(intent) : review(intent, edit.draft),
    catchUp,
    merge,
    confirm,
    cancel: () => {
      setMeeting(undefined);
      setAttempt((now) => (now?.pending ? now : undefined));
    },
  };
}

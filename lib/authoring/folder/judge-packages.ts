import { differenceBy } from "es-toolkit";
import { keepLock, lacksLock } from "@/lib/authoring/packages/keep-lock";
import { problemsIn } from "@/lib/authoring/packages/lock-document";
import type { Failure } from "@/lib/platform/failure";
import { keyOf } from "@/lib/processes/key-of";
import { originsOf } from "@/lib/processes/packages/lock-fits";
import { needsOf } from "@/lib/processes/packages/read-needs";
import type { RuntimeServices } from "@/lib/runtime/services";
import type { SkillDocument } from "@/lib/skills/document";
import { type Verdict, verdict } from "./judge-skill";
import { OUTCOMES } from "./outcome";

/** With a `verdict`, its packages keep it from being published, at least for now. */
type Packaged = { document: SkillDocument; verdict?: Verdict };

const INSTALLING: Verdict = { outcome: "installing", messages: [] };

function heldBy(failure: Failure, isOwnFault: boolean): Verdict {
  return verdict(isOwnFault ? "failing" : "waiting", problemsIn(failure));
}

/**
 * Gives a folder's document its lock, and never waits for an index: that work goes on in the background, and the
 * folder is looked at again when it ends. A document that has a lock is installed only if it `willRun`.
 */
export async function judgePackages(
  { db, confinement, environments }: RuntimeServices,
  given: SkillDocument,
  source: string,
  willRun: (document: SkillDocument) => Promise<boolean>,
): Promise<Packaged> {
  const kept = await keepLock(db, given, source);
  const needs = needsOf(kept);
  if (needs.problems.length > 0 || needs.requirements.length + needs.pythons.length === 0)
    return { document: kept };
  const { python_lock: earlier, ...bare } = kept;
  const isLocked = !lacksLock(kept);
  const document = isLocked ? kept : bare;
  const unfit = (await confinement.whyUnavailable()) ?? (await environments.whyUnfit(kept));
  if (unfit) return { document, verdict: heldBy(unfit, false) };
  if (isLocked && (!earlier || (await environments.isInstalled(kept)) || !(await willRun(kept))))
    return { document };

  const attempt = environments.attempts.ask(keyOf([kept.name, originsOf(needs), earlier]), async () => {
    const python_lock = isLocked && earlier ? earlier : await environments.lock(kept, { earlier });
    await environments.for({ ...kept, python_lock });
    return python_lock;
  });
  if (!attempt) return { document, verdict: INSTALLING };
  if ("lock" in attempt) return { document: { ...kept, python_lock: attempt.lock } };
  return { document, verdict: heldBy(attempt.failure, !isLocked && !attempt.failure.transient) };
}

/** The worse of the two, with all that either has to say. Nothing is settled while packages are on their way. */
export function withPackages(own: Verdict, ofPackages: Verdict | undefined): Verdict {
  if (!ofPackages || ofPackages === INSTALLING) return ofPackages ?? own;
  const outcome = OUTCOMES.find((each) => each === own.outcome || each === ofPackages.outcome) ?? own.outcome;
  // With no Python, the code and the packages give one reason under two paths.
  const news = differenceBy(ofPackages.messages, own.messages, (message) =>
    message.replace(/^entry: |^python_lock: /, ""),
  );
  return { outcome, messages: [...own.messages, ...news] };
}

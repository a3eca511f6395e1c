import { noop } from "es-toolkit";
import { type Failure, toFailure } from "@/lib/platform/failure";
import { sayAt } from "@/lib/platform/message";
import { type FieldProblem, invalidInput } from "@/lib/platform/refusal";
import { needsOf } from "@/lib/processes/packages/read-needs";
import type { RuntimeServices } from "@/lib/runtime/services";
import type { SkillDocument } from "@/lib/skills/document";
import { keepLock, lacksLock } from "./keep-lock";

/** With `problems`, it could not be locked, and can be no more than a draft. */
export type Locked<Document> = { document: Document; problems: FieldProblem[] };

export function problemsIn(failure: Failure): FieldProblem[] {
  return failure.fields ?? [sayAt("python_lock", failure)];
}

/** Gives a document a lock for its requirements, and starts to install it. Never call it inside a transaction. */
export async function lockDocument<Document extends SkillDocument>(
  { db, environments }: RuntimeServices,
  given: Document,
  source?: string,
): Promise<Locked<Document>> {
  const kept = await keepLock(db, given, source);
  // Faults in the requirements themselves are among its blockers.
  if (!lacksLock(kept) || needsOf(kept).problems.length > 0) return { document: kept, problems: [] };
  try {
    const earlier = kept.python_lock;
    const document = {
      ...kept,
      python_lock: await environments.lock(kept, { earlier, newest: earlier === "" }),
    };
    environments.for(document).catch(noop);
    return { document, problems: [] };
  } catch (error) {
    const { python_lock, ...bare } = kept;
    return { document: python_lock ? (bare as Document) : kept, problems: problemsIn(toFailure(error)) };
  }
}

/** The same, for a document that is about to run. */
export async function requireLock<Document extends SkillDocument>(
  services: RuntimeServices,
  given: Document,
): Promise<Document> {
  const { document, problems } = await lockDocument(services, given);
  if (problems.length > 0) throw invalidInput(problems);
  return document;
}

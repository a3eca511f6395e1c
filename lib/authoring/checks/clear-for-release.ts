import type { Actor } from "@/lib/access/actor";
import { demand } from "@/lib/access/verb";
import { installPackages } from "@/lib/authoring/packages/install-packages";
import { sayAt } from "@/lib/platform/message";
import { invalidInput } from "@/lib/platform/refusal";
import type { RuntimeServices } from "@/lib/runtime/services";
import type { SkillDefinition } from "@/lib/skills/document";
import { demandPrivileges } from "@/lib/skills/privileges";
import { findBlockers } from "./check-skill";
import { compilePython } from "./compile-python";
import { noteOutdatedPins } from "./note-outdated-pins";
import { runTests } from "./run-tests";

/** Refuses a version that this actor may not run, or that cannot run at all. */
export function clearToRun(services: RuntimeServices, actor: Actor, definition: SkillDefinition): void {
  demandPrivileges(actor, definition);
  const blockers = findBlockers(services, definition, actor);
  if (blockers.length > 0)
    throw invalidInput([...blockers, ...noteOutdatedPins(services.settings, definition)]);
}

/** Refuses a version that may not be staged or published. A rollback skips the tests: it must work when they cannot. */
export async function clearForRelease(
  services: RuntimeServices,
  actor: Actor,
  definition: SkillDefinition,
  { isRollback }: { isRollback: boolean },
): Promise<void> {
  demand(actor, "skills:publish");
  clearToRun(services, actor, definition);
  if (isRollback) return;
  const faults = await compilePython(services, definition);
  if (faults.length > 0) throw invalidInput(faults);
  await installPackages(services, definition);
  const failures = (await runTests(services, actor, definition)).flatMap(
    ({ name, passed, message }, index) =>
      passed ? [] : sayAt(`tests.${index}`, "test.failed", { name, message }),
  );
  if (failures.length > 0)
    throw invalidInput([...failures, ...noteOutdatedPins(services.settings, definition)]);
}

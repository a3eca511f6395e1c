import { noop } from "es-toolkit";
import { toFailure } from "@/lib/platform/failure";
import { invalidInput } from "@/lib/platform/refusal";
import { needsOf } from "@/lib/processes/packages/read-needs";
import type { RuntimeServices } from "@/lib/runtime/services";
import type { SkillDefinition } from "@/lib/skills/document";
import { problemsIn } from "./lock-document";

const IMPORT_MS = 60_000;

/** Refuses a version whose packages cannot be installed here, or that wants another Python. */
export async function installPackages(
  { environments }: RuntimeServices,
  definition: SkillDefinition,
): Promise<void> {
  const { requirements, pythons } = needsOf(definition);
  if (requirements.length + pythons.length === 0) return;
  await environments.for(definition).catch((error: unknown) => {
    throw invalidInput(problemsIn(toFailure(error)));
  });
}

/** Installs and imports them before a call's time starts to count. If that fails, the call will say why. */
export async function warmPackages(
  { environments, python }: RuntimeServices,
  definition: SkillDefinition,
): Promise<void> {
  if (!definition.entry || !definition.python_lock) return;
  await environments
    .for(definition)
    .then(() => python.warmUp(definition, AbortSignal.timeout(IMPORT_MS)))
    .catch(noop);
}

import { noop } from "es-toolkit";
import type { ActiveRollout } from "@/lib/routing/active-rollouts";
import { Sandbox } from "@/lib/runtime/sandbox/sandbox";
import type { RuntimeServices } from "@/lib/runtime/services";

const THREADS = 2;

/** Threads apart from those of live calls, which must never queue behind a staged version's endless loop. */
export function shadowSandbox(): Sandbox {
  return new Sandbox({ codeThreads: THREADS });
}

/** Starts the threads and processes that these rollouts may need, so that no version is charged the time that takes. */
export async function warmUp(
  { sandbox, python, catalogue }: RuntimeServices,
  rollouts: ActiveRollout[],
  signal: AbortSignal,
): Promise<void> {
  const definitions = rollouts
    .flatMap(({ base, candidate }) => (base ? [base, candidate] : []))
    .flatMap(({ definition }) => catalogue.bindingOf(definition).definitions);
  const hasCode = definitions.some(({ files }) => "main.ts" in files);
  for (const definition of new Set(definitions))
    if (definition.entry) await python.warmUp(definition, signal).catch(noop);
  await Promise.allSettled(
    Array.from({ length: THREADS }).flatMap(() => [
      sandbox.evaluate(["0"], {}, signal),
      hasCode && sandbox.runScript("0", null, signal),
    ]),
  );
}

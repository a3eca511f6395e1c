import { messageOf } from "@/lib/platform/failure";
import type { ActiveRollouts } from "@/lib/routing/active-rollouts";
import type { RuntimeServices } from "@/lib/runtime/services";
import type { SkillDefinition } from "@/lib/skills/document";

const LOOK_MS = 1_000;
/** An environment is looked for again this often, which also marks it as in use. */
const AGAIN_MS = 300_000;
const SWEEP_MS = 3_600_000;

/**
 * Installs, one at a time, the packages of the published and staged versions that this replica lacks, so that no call
 * waits for them. It also clears those long unused. Gives the function that stops it.
 */
export function installAhead(services: RuntimeServices & { rollouts: ActiveRollouts }): () => Promise<void> {
  const { background, catalogue, environments, log, rollouts } = services;
  const lookedAt = new WeakMap<SkillDefinition, number>();
  let sweptAt = -SWEEP_MS;
  let isBusy = false;

  async function round(stopping: AbortSignal): Promise<void> {
    const live = catalogue
      .all()
      .flatMap(({ stable, state }) => (stable?.definition.python_lock && state !== "archived" ? stable : []));
    for (const { definition } of [...live, ...rollouts.all().map(({ candidate }) => candidate)]) {
      if (!definition.python_lock || performance.now() - (lookedAt.get(definition) ?? -AGAIN_MS) < AGAIN_MS)
        continue;
      await environments.for(definition, stopping).catch((error: unknown) => {
        stopping.throwIfAborted();
        log.warn({ skill: definition.name, why: messageOf(error) }, "Cannot install a skill's packages");
      });
      lookedAt.set(definition, performance.now());
    }
    if (performance.now() - sweptAt < SWEEP_MS) return;
    sweptAt = performance.now();
    await environments.sweep();
  }

  return background.repeat("Installing packages", async (stopping) => {
    if (isBusy) return LOOK_MS;
    isBusy = true;
    // Not awaited, since a server that is stopping waits for its rounds.
    round(stopping)
      .catch((error: unknown) => stopping.aborted || log.warn({ err: error }, "Cannot clear unused packages"))
      .finally(() => {
        isBusy = false;
      });
    return LOOK_MS;
  });
}

import type { ReplayRules } from "@/lib/connectors/shadow/replay";
import type { ActiveRollout } from "@/lib/routing/active-rollouts";
import type { Release } from "@/lib/routing/catalogue";
import type { RuntimeServices } from "@/lib/runtime/services";
import { newReadKey } from "./compare-runs";

export function rulesFor(
  { catalogue }: RuntimeServices,
  { row, phase, candidate }: ActiveRollout,
  base: Release,
): ReplayRules {
  const released = phase === "watch" ? [base, candidate] : [base];
  return {
    released: released.flatMap(({ definition }) => catalogue.bindingOf(definition).definitions),
    accepts: (operation) => row.accepted.includes(newReadKey(operation)),
  };
}

import { hash } from "node:crypto";
import { isDeepStrictEqual } from "node:util";
import type { Caller } from "@/lib/access/caller";
import { DEFAULT_SHARE } from "@/lib/skills/rollouts/rollout";
import { isServedAlike } from "@/lib/skills/served/address";
import type { ActiveRollout } from "./active-rollouts";
import type { PublishedSkill, Release } from "./catalogue-skill";
import type { RoutingServices } from "./services";

type Needs = Pick<RoutingServices, "catalogue" | "rollouts">;

/** From 0 to 1, and always the same, so that raising a share only ever adds people. */
export function placeInLine(rolloutId: string, who: string): number {
  return hash("sha256", `${rolloutId} ${who}`, "buffer").readUInt32BE() / 2 ** 32;
}

/** The rollout that serves this skill's staging version for real, if any. */
export function canaryOf({ rollouts }: Pick<Needs, "rollouts">, skill: string): ActiveRollout | undefined {
  return rollouts
    .of(skill)
    .find(
      ({ phase, row, base, isOutdated }) =>
        phase === "staging" && row.mode !== "shadow" && base && !isOutdated,
    );
}

/** The version that this caller gets. Lists, manuals and calls all ask here, so they agree. */
export function chooseRelease(services: Needs, { name, stable }: PublishedSkill, caller: Caller): Release {
  const canary = canaryOf(services, name);
  if (!canary || stable.successor) return stable;
  const { row, candidate } = canary;
  if (!isServedAlike(stable.definition, candidate.definition)) return stable;
  const share = row.share ?? DEFAULT_SHARE;
  const who = caller.userId ?? caller.conversationId;
  if (who !== null) return placeInLine(row.id, who) < share ? candidate : stable;
  // Nothing ties this call to the list that came before it, so it may differ only where a list would not.
  const toolOf = ({ definition }: Release): object => services.catalogue.bindingOf(definition).tool;
  const mayDiffer = share === 1 || isDeepStrictEqual(toolOf(stable), toolOf(candidate));
  return mayDiffer && Math.random() < share ? candidate : stable;
}

/** For a list or a search result. An A/B test counts how often each version is put before a model. */
export function offerRelease(services: Needs, skill: PublishedSkill, caller: Caller): Release {
  const release = chooseRelease(services, skill, caller);
  const row = canaryOf(services, skill.name)?.row;
  if (row) services.rollouts.count(row.id, release.version === row.version ? "offers" : "baseOffers");
  return release;
}

import type { Actor } from "@/lib/access/actor";
import { whyNotMember } from "@/lib/access/teams/membership";
import { whyNot } from "@/lib/access/why-not";
import type { Json } from "@/lib/platform/json";
import type { Message } from "@/lib/platform/message";
import { SETTINGS_KINDS } from "./kinds/all";
import type { ThingKind } from "./kinds/kind";

/** A thing that is not there yet, and an alert, has no `team`. */
export function whyNotRead(
  actor: Actor,
  kind: ThingKind,
  name: string,
  team: Json | undefined,
): Message | undefined {
  const byRole = kind === "skill" ? undefined : whyNot(actor.role, SETTINGS_KINDS[kind].reads);
  return byRole ?? (typeof team === "string" ? whyNotMember(actor, { name, team }) : undefined);
}

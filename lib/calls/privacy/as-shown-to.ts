import type { Actor } from "@/lib/access/actor";
import { can } from "@/lib/access/permissions";
import { isMember } from "@/lib/access/teams/membership";
import type { CallRecord, Span } from "@/lib/calls/call";
import type { ConnectorServices } from "@/lib/connectors/services";
import type { SkillDefinition } from "@/lib/skills/document";
import { skillKey } from "@/lib/skills/find-skill";
import { storedDefinition } from "@/lib/skills/read-document";
import { connectionNames, operationsOf } from "@/lib/skills/steps/actions";
import { shownDetail } from "./open-detail";
import { bareOutlineOf } from "./outline";

/** Whether the skill, or one that it can reach, has an email step or may use an email connection. */
export function canSendEmail(
  { catalogue, connections }: ConnectorServices,
  definition: SkillDefinition,
): boolean {
  return catalogue
    .bindingOf(definition)
    .definitions.some(
      (each) =>
        operationsOf(each).some(({ operation }) => operation.action === "email") ||
        connectionNames(each).some((name) => connections.find(name)?.type === "email"),
    );
}

function triedEmail(spans: Span[]): boolean {
  return spans.some(({ action, children = [] }) => action === "email" || triedEmail(children));
}

/** A call that waits, or was refused, has no trace to go by. */
async function couldSendEmail(services: ConnectorServices, { skill, version }: CallRecord): Promise<boolean> {
  const stable = services.catalogue.find(skill)?.stable;
  if (stable && canSendEmail(services, stable.definition)) return true;
  if (!version || version === stable?.version) return false;
  const row = await services.db.skillVersion.findFirst({
    where: { version, skill: { key: skillKey(skill) } },
  });
  return row !== null && canSendEmail(services, storedDefinition(row));
}

/**
 * To some readers a call is a private call with no value in it: to those outside its skill's team, and, if it can
 * send email, to those who may not read the outbox. Its approval also shows it to the teams of the `guards`, which decide.
 */
export async function asShownTo(
  services: ConnectorServices,
  actor: Actor,
  record: CallRecord,
  guards: string[] = [],
): Promise<CallRecord> {
  const isOwn = [record.skill, ...guards].some((name) => {
    const skill = services.catalogue.find(name);
    return !skill || isMember(actor, skill.team);
  });
  if (isOwn && can(actor.role, "outbox:read")) return record;
  const detail = shownDetail(services.vault, record);
  if (isOwn && !triedEmail(detail.trace.steps) && !(await couldSendEmail(services, record))) return record;
  return { ...record, detail: JSON.stringify(bareOutlineOf(detail)), sealed: null, isPrivate: true };
}

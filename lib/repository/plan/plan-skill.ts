import { can } from "@/lib/access/permissions";
import { EVERY_TEAM, teamForNew } from "@/lib/access/teams/membership";
import { demandTeams } from "@/lib/access/teams/team";
import { guardEdit } from "@/lib/authoring/guard-edit";
import { lockDocument } from "@/lib/authoring/packages/lock-document";
import { saveAccess } from "@/lib/authoring/save-access";
import { ownershipSchema, saveSkill } from "@/lib/authoring/save-skill";
import { HIDDEN } from "@/lib/connectors/kind";
import { type JsonObject, sameJson } from "@/lib/platform/json";
import { say } from "@/lib/platform/message";
import { invalidInput, parseInput, Refusal } from "@/lib/platform/refusal";
import type { Scrub } from "@/lib/platform/scrub";
import { type Baseline, baselineOf, digestFiles, type KnownVersions } from "@/lib/repository/managed";
import { type SkillFields, storedSkill, waitingIds } from "@/lib/repository/skill-standing";
import { whyNotRead } from "@/lib/repository/why-not-read";
import type { SkillDocument } from "@/lib/skills/document";
import { requireVersion, skillKey } from "@/lib/skills/find-skill";
import { alsoBuiltOn, freshLineage, type History, type Version } from "@/lib/skills/lineage/lineage";
import { definitionOf, storedDefinition } from "@/lib/skills/read-document";
import { setSkillState } from "@/lib/skills/set-skill-state";
import { assignVersion, digestOf } from "@/lib/skills/store-version";
import { differingFields, fieldChanges } from "./field-changes";
import {
  type Placement,
  placeVersion,
  type SkillContext,
  SOURCE_PREFIX,
  type Subject,
} from "./place-version";
import { planReview } from "./plan-review";
import { heldElsewhere, type Planning, passesOver, type Step, stopAt } from "./planning";
import type { SkillFolder } from "./read-request";
import type { FieldChange } from "./report";
import { findSkillConflict, pulledHash } from "./skill-conflict";
import type { World } from "./world";

const BLANK = { allowed_agents: [], allowed_roles: [], shared_with: [], state: "active" };

/** A list that the files leave out is empty. With no `team`, the skill stays in its own. */
async function wantedFields(
  { services, actor, world }: Planning,
  { document, state, ownership }: SkillFolder,
  history?: History,
): Promise<SkillFields> {
  const given = parseInput(ownershipSchema, ownership ?? {});
  const named = { team: given.team ?? history?.skill.team, shared_with: given.shared_with?.toSorted() ?? [] };
  const isKnown = (team: string | undefined): boolean =>
    !team || team === EVERY_TEAM || world.teams.has(team);
  if (![named.team, ...named.shared_with].every(isKnown)) await demandTeams(services.db, named);
  return {
    allowed_agents: [...new Set(document.allowed_agents)].sort(),
    allowed_roles: [...new Set(document.allowed_roles)].sort(),
    team: teamForNew(actor, named.team),
    shared_with: named.shared_with,
    state: state === "disabled" || state === "archived" ? state : "active",
  };
}

/** Only a move of the repository's own settles the work that others have done meanwhile. */
function knownVersions(
  { skill }: History,
  applied: string,
  earlier: KnownVersions | undefined,
  moved: boolean,
): KnownVersions {
  if (!earlier || moved) return { applied, stable: [skill.stableId, applied], waiting: waitingIds(skill) };
  if (applied === earlier.applied) return earlier;
  return {
    ...earlier,
    applied,
    stable: skill.stableId === applied ? [applied] : [...earlier.stable, applied],
  };
}

/** The document as it is to be stored. */
async function settleDocument(
  { services, actor, warnings }: Planning,
  { path, ...folder }: SkillFolder,
  { document, equal, channel }: Placement,
  hide: Scrub,
): Promise<SkillDocument> {
  warnings.push(...folder.warnings.map((text) => ({ source: path, ...say("import.warning", { text }) })));
  // Their plan installs nothing, and tells them nothing of what is a secret. The checks refuse it.
  if (!can(actor.role, saveSkill.access)) return document;
  const written = definitionOf(document) as JsonObject;
  if (folder.stamp?.hides_secret && JSON.stringify(written).includes(HIDDEN))
    throw new Refusal(422, "repository.hidden_secret");
  if (!equal && !sameJson(hide(written), written)) throw new Refusal(422, "repository.secret_in_skill");
  const locked = await lockDocument(services, document, SOURCE_PREFIX);
  if (locked.problems.length > 0 && channel !== "draft") throw invalidInput(locked.problems);
  return locked.document;
}

async function versionChanges(
  { services }: Planning,
  { skill }: History,
  document: SkillDocument,
  hide: Scrub,
): Promise<FieldChange[]> {
  const [present, next] = [
    storedDefinition(await requireVersion(services.db, skill)),
    definitionOf(document),
  ];
  return fieldChanges(differingFields(present, next), hide(present as JsonObject), next);
}

/** Undefined where there is nothing that this actor could do about it. */
export async function planSkill(
  planning: Planning,
  folder: SkillFolder,
  context: SkillContext,
): Promise<Step | undefined> {
  const { services, actor, world, request } = planning;
  const { path } = folder;
  const { name } = folder.document;
  const key = skillKey(name);
  const history = world.skill.get(key);
  const managed = world.managed.get(`skill/${key}`);
  const files = new Map([...folder.files].map(([file, bytes]) => [`${path}/${file}`, bytes]));
  if (passesOver(planning, whyNotRead(actor, "skill", name, history?.skill.team), managed, path, files))
    return undefined;
  guardEdit(history?.skill ?? null, { name });

  const wanted = await wantedFields(planning, folder, history);
  const { state, ...access } = wanted;
  const before = history
    ? storedSkill(history.skill).fields
    : { ...BLANK, team: folder.ownership?.team ? undefined : wanted.team };
  const fields = differingFields(before, wanted);
  const subject: Subject = { folder, history, managed, team: wanted.team };
  const placement = await placeVersion(planning, subject, context);
  const { equal, channel, moves, displaced } = placement;
  const review = planReview(planning, subject, placement);
  const document = moves
    ? await settleDocument(planning, folder, placement, context.hide)
    : placement.document;

  const baseline = (after: World): Baseline => {
    const stands = after.skill.get(key) as History;
    const digest = equal?.digest ?? digestOf(definitionOf(document));
    const applied = stands.versions.find((each) => each.digest === digest) as Version;
    return {
      ...baselineOf(services, storedSkill(stands.skill)),
      files: digestFiles(files),
      pulled: pulledHash(planning, folder),
      unsaid: folder.ownership?.team ? [] : ["team"],
      versions: knownVersions(stands, applied.id, managed?.baseline.versions, moves),
    };
  };
  const step: Step = { kind: "skill", key, path, record: { files, baseline } };
  const held = heldElsewhere(planning, managed);
  if (!moves && !review.note && fields.length === 0)
    return can(actor.role, saveSkill.access) && (!held || request.force) ? step : undefined;

  const conflict =
    held ??
    (history && (await findSkillConflict(planning, folder, history, { movesVersion: moves, equal, fields })));
  const version =
    equal?.version ?? assignVersion(document.version, history?.versions.map((each) => each.version) ?? []);
  const lineage = history && alsoBuiltOn(freshLineage(history), displaced ? [displaced.version] : []);
  const present = services.catalogue.find(name);
  const onlyGrants = history !== undefined && fields.join() === "allowed_agents";
  return {
    ...step,
    change: {
      kind: "skill",
      name,
      action: history ? "update" : "create",
      path,
      fields: [
        ...(moves && history ? await versionChanges(planning, history, document, context.hide) : []),
        ...fieldChanges(fields, history ? before : {}, wanted),
      ],
      ...((moves || review.note) && { channel, version }),
      conflict: stopAt(planning, path, conflict),
      note: review.note,
    },
    save: moves ? { document, channel, source: SOURCE_PREFIX + path, lineage, team: wanted.team } : undefined,
    becomes: {
      skill: {
        ...present,
        name,
        state,
        team: access.team,
        sharedWith: access.shared_with,
        allowedAgents: access.allowed_agents,
        allowedRoles: access.allowed_roles,
        stable:
          moves && channel === "stable" ? { version, definition: definitionOf(document) } : present?.stable,
      },
    },
    grant: onlyGrants
      ? { skill: name, before: history.skill.allowedAgents, after: access.allowed_agents }
      : undefined,
    perform: async (inside) => {
      // A new skill is stored with the rest.
      const isAccessDue = fields.some((field) => (history ? field !== "state" : field === "shared_with"));
      if (isAccessDue && !onlyGrants) await saveAccess(inside, actor, { name, ...access });
      if (fields.includes("state")) await setSkillState(inside, actor, { name, state });
      await review.perform(inside, version);
    },
  };
}

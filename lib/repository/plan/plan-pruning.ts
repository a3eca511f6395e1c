import { type Message, say } from "@/lib/platform/message";
import { SETTINGS_KINDS } from "@/lib/repository/kinds/all";
import type { Stored, ThingKind } from "@/lib/repository/kinds/kind";
import { type Baseline, baselineOf, editedFields, keyOf, type Managed } from "@/lib/repository/managed";
import { editedChannel, storedSkill } from "@/lib/repository/skill-standing";
import { whyNotRead } from "@/lib/repository/why-not-read";
import type { History } from "@/lib/skills/lineage/lineage";
import { setSkillState } from "@/lib/skills/set-skill-state";
import { isOwn, type Planning, type Step, stopAt } from "./planning";
import type { Wanted } from "./read-request";
import type { World } from "./world";

/** A removal also takes what the files left to the console, such as a move to another team. */
function editsLost({ services }: Planning, stored: Stored, baseline: Baseline): string[] {
  return editedFields(services, stored, { ...baseline, unsaid: [] });
}

function editedSince(fields: string[]): Message | undefined {
  if (fields.length === 0) return undefined;
  return say("repository.edited", {
    what: say("repository.edited_fields", { names: fields }),
    hasApply: true,
  });
}

function pruneSkill(planning: Planning, { key, path, baseline }: Managed, { skill }: History): Step {
  const { services, actor } = planning;
  const { name } = skill;
  const channel = baseline.versions && editedChannel(skill, baseline.versions);
  const fields = [
    ...editsLost(planning, storedSkill(skill), baseline),
    ...(channel ? [`${channel} version`] : []),
  ];
  const archived = (after: World): Baseline => ({
    ...baseline,
    ...baselineOf(services, storedSkill((after.skill.get(key) as History).skill)),
  });
  const step: Step = {
    kind: "skill",
    key,
    path,
    record: { files: new Map(), isPruned: true, baseline: archived },
  };
  if (skill.state === "archived") return step;
  const present = services.catalogue.find(name);
  return {
    ...step,
    change: {
      kind: "skill",
      name,
      action: "remove",
      path,
      fields: [],
      conflict: stopAt(planning, path, editedSince(fields)),
    },
    becomes: { skill: present && { ...present, state: "archived" } },
    perform: (inside) => setSkillState(inside, actor, { name, state: "archived" }),
  };
}

function pruneOne(planning: Planning, managed: Managed): Step | undefined {
  const { actor, request, world } = planning;
  const { key, path } = managed;
  const kind = managed.kind as ThingKind;
  const team = kind === "skill" ? world.skill.get(key)?.skill.team : world[kind].get(key)?.fields.team;
  const unread = whyNotRead(actor, kind, key, team ?? managed.baseline.team);
  if (unread) {
    if (request.prune) planning.problems.push({ source: path, ...unread });
    return undefined;
  }
  if (!world[kind].has(key)) return { kind, key, path, record: "drop" };
  if (!request.prune) {
    planning.warnings.push({ source: path, ...say("repository.gone", { kind, name: key }) });
    return undefined;
  }
  if (kind === "skill") {
    // Its folder is still there, so its SKILL.md may only be misnamed.
    if (request.other_folders.some((folder) => `${path}/`.startsWith(`${folder}/`)))
      planning.problems.push({ source: path, ...say("folder.no_manifest") });
    return pruneSkill(planning, managed, world.skill.get(key) as History);
  }
  const stored = world[kind].get(key);
  const conflict = stopAt(
    planning,
    path,
    stored && editedSince(editsLost(planning, stored, managed.baseline)),
  );
  return {
    kind,
    key,
    path,
    record: "drop",
    change: { kind, name: key, action: "remove", path, fields: [], conflict },
    perform: (inside) => SETTINGS_KINDS[kind].remove(inside, actor, { name: key }),
  };
}

/** For what this repository manages and no longer holds. Nothing else is ever removed. */
export function planPruning(planning: Planning, { skills, settings }: Wanted): Step[] {
  const held = new Set([
    ...skills.map(({ document }) => `skill/${keyOf("skill", document.name)}`),
    ...settings.map(({ kind, name }) => `${kind.name}/${name}`),
  ]);
  return [...planning.world.managed].flatMap(([id, managed]) =>
    held.has(id) || managed.isPruned || !isOwn(planning, managed) ? [] : (pruneOne(planning, managed) ?? []),
  );
}

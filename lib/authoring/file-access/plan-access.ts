import { difference, xor } from "es-toolkit/array";
import type { ExportStamp } from "@/lib/formats/folder/export-stamp";
import { sameJson } from "@/lib/platform/json";
import { inWords } from "@/lib/platform/message";
import type { AccessLists } from "@/lib/skills/change-access";
import type { SkillRow } from "@/lib/skills/find-skill";
import { type AccessChange, listNames } from "./access-change";
import { closingPart, mergeAgents, mergeRoles } from "./merge-list";
import type { AccessPast, AccessReading } from "./readings";

type List = keyof AccessLists;
type Lists = Required<AccessLists>;

export type AccessFile = AccessLists & { source: string; stamp?: ExportStamp };

export type AccessPlan = {
  /** Left out when access stays as it is. */
  applied?: { lists: Lists; change: AccessChange };
  /** What to remember, unless that is remembered already. */
  reading?: AccessReading;
  /** Where the skill's access then differs from the file's. */
  notes: string[];
};

export type Relation = {
  /** Whether the file that was last read is this one, so that a list that it no longer has was removed. */
  isSameFile: boolean;
  /** Whether the lists that the skill was created with can stand in for a last reading. */
  gaveFirstLists: boolean;
  /** Whether the file may only take access away. */
  onlyCloses?: boolean;
};

const listsOf = (skill: SkillRow): Lists => ({
  allowed_agents: skill.allowedAgents,
  allowed_roles: skill.allowedRoles,
});

/** Of a file that creates its skill. */
export function firstReading({
  source,
  stamp,
  allowed_agents = [],
  allowed_roles = [],
}: AccessFile): AccessReading {
  return { source, stamp, allowed_agents, allowed_roles };
}

function notesOn({ allowed_agents: agents, allowed_roles: roles }: Lists, file: AccessLists): string[] {
  const { allowed_agents: given, allowed_roles: givenRoles } = file;
  const extra = given ? difference(agents, given) : [];
  const lacking = given && !agents.includes("*") ? difference(given, agents) : [];
  return [
    extra.length > 0 && inWords("file_access.more_agents", { agents: listNames(extra) }),
    lacking.length > 0 && inWords("file_access.fewer_agents", { agents: listNames(lacking) }),
    givenRoles &&
      xor(roles, givenRoles).length > 0 &&
      inWords("file_access.other_roles", { hasRoles: roles.length > 0, roles }),
  ].filter((note) => typeof note === "string");
}

/** For a file that has no say over the skill. */
export function leaveAccess(skill: SkillRow, file: AccessFile): AccessPlan {
  return { notes: notesOn(listsOf(skill), file) };
}

/** What a file changes in an existing skill's access: what it changed itself since it was last read or exported. */
export function planAccess(
  skill: SkillRow,
  file: AccessFile,
  { last, readAt, events }: AccessPast,
  { isSameFile, gaveFirstLists, onlyCloses }: Relation,
): AccessPlan {
  const { source, stamp } = file;
  const givenFor = (list: List): string[] | undefined =>
    file[list] ?? (stamp || (isSameFile && !last?.stamp && last?.[list]) ? [] : undefined);
  const given = { allowed_agents: givenFor("allowed_agents"), allowed_roles: givenFor("allowed_roles") };
  const current = listsOf(skill);
  const creation = events.find(({ before }) => !before)?.after;
  const merged = (list: List, merge: typeof mergeAgents): string[] => {
    const wanted = given[list];
    if (!wanted) return current[list];
    const since = last?.[list] && readAt;
    const names = merge({
      current: current[list],
      given: wanted,
      read: last?.[list],
      created: gaveFirstLists ? (creation?.[list] ?? []) : undefined,
      exported: sameJson(stamp, last?.stamp) ? undefined : stamp?.[list],
      moved: events
        .filter(({ at }) => !since || at > since)
        .flatMap(({ before, after }) => xor(before?.[list] ?? [], after[list] ?? [])),
    });
    if (!onlyCloses) return names;
    const byHand = events.flatMap(({ before, after }) =>
      before ? difference(after[list] ?? [], before[list] ?? []) : [],
    );
    return closingPart(list, current[list], names, byHand);
  };
  const lists = {
    allowed_agents: merged("allowed_agents", mergeAgents),
    allowed_roles: merged("allowed_roles", mergeRoles),
  };
  const change: AccessChange = {
    granted: difference(lists.allowed_agents, current.allowed_agents),
    revoked: difference(current.allowed_agents, lists.allowed_agents),
    roles_added: difference(lists.allowed_roles, current.allowed_roles),
    roles_removed: difference(current.allowed_roles, lists.allowed_roles),
  };
  const changes = Object.values(change).some((names) => names.length > 0);
  const reading: AccessReading = {
    source,
    stamp,
    allowed_agents: given.allowed_agents ?? last?.allowed_agents,
    allowed_roles: given.allowed_roles ?? last?.allowed_roles,
    change: changes ? change : last?.change,
  };
  // Another file that says nothing of access must not become the one whose lists were last read.
  const isSilent = last !== undefined && !given.allowed_agents && !given.allowed_roles;
  const isKnown = isSilent || (!changes && JSON.stringify(reading) === JSON.stringify(last));
  return {
    applied: changes ? { lists, change } : undefined,
    reading: isKnown ? undefined : reading,
    notes: notesOn(lists, file),
  };
}

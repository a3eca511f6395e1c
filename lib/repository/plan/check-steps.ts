import { demand } from "@/lib/access/verb";
import { clearForRelease } from "@/lib/authoring/checks/clear-for-release";
import { reachesOutside } from "@/lib/authoring/import/place-entry";
import { saveAccess } from "@/lib/authoring/save-access";
import { saveSkill } from "@/lib/authoring/save-skill";
import { type Message, say } from "@/lib/platform/message";
import { someOf } from "@/lib/platform/some-of";
import { skillKey } from "@/lib/skills/find-skill";
import { definitionOf } from "@/lib/skills/read-document";
import { nestedSkillNames } from "@/lib/skills/steps/actions";
import { noting, type Planning, type Step } from "./planning";
import type { Wanted } from "./read-request";
import type { Supposed } from "./suppose";

/** What is written in bulk has no verb to check it: who may, and what a version must pass to be released. */
export async function checkVersions(
  planning: Planning,
  steps: Step[],
  supposed: Supposed,
  isPlan: boolean,
): Promise<void> {
  const { actor } = planning;
  for (const { path, save, grant } of steps) {
    if (grant && !save) await noting(planning, path, () => demand(actor, saveAccess.access));
    if (!save) continue;
    await noting(planning, path, async () => {
      demand(actor, saveSkill.access);
      demand(actor, saveAccess.access);
      if (save.channel === "draft") return;
      const definition = definitionOf(save.document);
      // A test's reads are real, and nobody has accepted the files of a plan yet.
      const tests = isPlan && reachesOutside(definition) ? [] : definition.tests;
      const services = save.channel === "stable" ? supposed.after : supposed.released;
      await clearForRelease(services, actor, { ...definition, tests }, { isRollback: false });
    });
  }
}

/** What one thing names of another, where no verb looks. */
export function checkReferences(
  planning: Planning,
  wanted: Wanted,
  steps: Step[],
  { after }: Supposed,
): void {
  const { world, problems, warnings } = planning;
  const agents = new Set([
    "*",
    ...world.agent.keys(),
    ...steps.flatMap(({ kind, key }) => (kind === "agent" ? key : [])),
  ]);
  for (const { kind, key, path: source, change, save, becomes } of steps) {
    const note = (notes: typeof problems, names: string[], word: (names: string) => Message): unknown =>
      names.length > 0 && notes.push({ source, ...word(someOf(names)) });
    if (change?.action === "remove" && kind === "skill") {
      const callers = after.catalogue
        .all()
        .filter(
          ({ state, stable }) =>
            state !== "archived" && stable && nestedSkillNames(stable.definition).map(skillKey).includes(key),
        );
      note(
        problems,
        callers.map(({ name }) => name),
        (names) => say("repository.called_by", { names }),
      );
    } else if (change?.action === "remove" && kind === "agent") {
      const granting = wanted.skills.flatMap(({ document }) =>
        document.allowed_agents?.includes(key) ? document.name : [],
      );
      note(problems, granting, (names) => say("repository.granted", { names }));
    } else if (becomes?.skill) {
      const unknown = becomes.skill.allowedAgents.filter((name) => !agents.has(name));
      note(warnings, unknown, (names) => say("repository.unknown_agents", { names }));
      const callees = save?.channel === "staging" ? nestedSkillNames(save.document) : [];
      const waiting = callees.filter((name) => !after.catalogue.find(name)?.stable && skillKey(name) !== key);
      note(warnings, waiting, (names) => say("repository.staged_callee", { names }));
    } else if (kind === "agent") {
      const name = becomes?.settings?.fields.model_connection;
      if (typeof name === "string" && after.connections.find(name)?.type !== "model")
        warnings.push({ source, ...say("repository.unknown_model", { name }) });
    }
  }
}

import { lacksLock } from "@/lib/authoring/packages/keep-lock";
import { problemsIn } from "@/lib/authoring/packages/lock-document";
import { showingProgress } from "@/lib/cli/terminal/showing-progress";
import { loadConfig } from "@/lib/platform/config";
import { toFailure } from "@/lib/platform/failure";
import { Confinement } from "@/lib/processes/confinement";
import { Environments } from "@/lib/processes/packages/environments";
import { needsOf } from "@/lib/processes/packages/read-needs";
import type { SkillDocument } from "@/lib/skills/document";
import { skillKey } from "@/lib/skills/find-skill";
import { nestedSkillNames } from "@/lib/skills/steps/actions";
import type { Library } from "./read-library";

/** The variables that say how Python runs, which hold for a folder as for a server. */
export function pythonVariables(): Record<string, string | undefined> {
  const {
    SKILLYARD_PYTHON,
    SKILLYARD_PYTHON_INDEX_URL,
    SKILLYARD_PACKAGE_CACHE,
    SKILLYARD_PROCESS_MEMORY_MB,
  } = process.env;
  return {
    SKILLYARD_PYTHON,
    SKILLYARD_PYTHON_INDEX_URL,
    SKILLYARD_PACKAGE_CACHE,
    SKILLYARD_PROCESS_MEMORY_MB,
  };
}

async function install(environments: Environments, document: SkillDocument): Promise<SkillDocument> {
  const earlier = document.python_lock;
  const python_lock = lacksLock(document)
    ? await environments.lock(document, { earlier, newest: earlier === "" })
    : earlier;
  await environments.for({ ...document, python_lock });
  return { ...document, python_lock };
}

/** Locks and installs the packages of the skills that were asked for and of those that they call, and notes it in the library. */
export async function installLocally(library: Library): Promise<void> {
  const reached = new Set(
    library.skills.flatMap(({ reading }) => (reading.ok ? skillKey(reading.document.name) : [])),
  );
  const due: SkillDocument[] = [];
  for (const key of reached) {
    const document = library.known.get(key);
    if (!document) continue;
    for (const name of nestedSkillNames(document)) reached.add(skillKey(name));
    const { requirements, pythons, problems } = needsOf(document);
    if (problems.length === 0 && requirements.length + pythons.length > 0) due.push(document);
  }
  if (due.length === 0) return;

  const config = loadConfig(pythonVariables());
  const confinement = new Confinement(config);
  const environments = new Environments(config, confinement);
  const installs = due.map(async (document) => {
    const key = skillKey(document.name);
    await install(environments, document).then(
      (locked) => library.known.set(key, locked),
      (error: unknown) => library.uninstalled.set(key, problemsIn(toFailure(error))),
    );
  });
  await showingProgress(Promise.all(installs), async () => environments.progress());
  await confinement.close();
}

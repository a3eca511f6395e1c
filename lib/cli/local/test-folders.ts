import type { TestResult } from "@/lib/authoring/checks/run-tests";
import { runTests } from "@/lib/authoring/checks/run-tests";
import type { SkillDocument } from "@/lib/skills/document";
import { skillKey } from "@/lib/skills/find-skill";
import { definitionOf } from "@/lib/skills/read-document";
import { checkLibrary } from "./check-library";
import { compileLocally } from "./compile-locally";
import { installLocally } from "./install-locally";
import { readConnections } from "./read-connections";
import { readLibrary } from "./read-library";

/** `errors` say why its tests could not run. */
export type TestedSkill = {
  source: string;
  name: string | null;
  errors: string[];
  results: TestResult[];
  notes?: string[];
};

type Tester = (document: SkillDocument) => Promise<Pick<TestedSkill, "errors" | "results">>;

/** Tests each skill that passes its checks: by `onServer` if that is given, and otherwise on a scratch Skillyard. */
export async function testFolders(
  path: string,
  { connections: file, onServer }: { connections?: string; onServer?: Tester },
): Promise<TestedSkill[]> {
  const library = await readLibrary(path);
  const connections = await readConnections(file);
  await compileLocally(library);
  if (!onServer) await installLocally(library);
  const checked = checkLibrary(library);
  const tested = checked.map(
    ({ path, name, errors }): TestedSkill => ({ source: path, name, errors, results: [] }),
  );
  const due = library.skills.flatMap(({ reading }, index) => {
    const skill = tested[index];
    const isDue = reading.ok && reading.document.tests.length > 0 && skill?.errors.length === 0;
    return isDue
      ? [{ skill, document: library.known.get(skillKey(reading.document.name)) ?? reading.document }]
      : [];
  });

  async function testEach(tester: Tester): Promise<void> {
    for (const { skill, document } of due) Object.assign(skill, await tester(document));
  }

  if (onServer) await testEach(onServer);
  else if (due.length > 0) {
    const { withScratch } = await import("./with-scratch");
    // A connection may be missing: a test that stands in for its answers never reaches it.
    await withScratch(library, connections, (services, actor) =>
      testEach(async (document) => ({
        errors: [],
        results: await runTests(services, actor, definitionOf(document)),
      })),
    );
  }
  // A warning, such as of an import that nothing declares, may be why the code broke.
  return tested.map((skill, index) =>
    skill.results.some(({ passed, trace }) => !passed && trace.error?.kind === "internal")
      ? { ...skill, notes: checked[index]?.warnings }
      : skill,
  );
}

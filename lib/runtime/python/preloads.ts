import { readdir } from "node:fs/promises";
import { join } from "node:path";
import type { Environment } from "@/lib/processes/packages/environments";
import type { SkillDefinition } from "@/lib/skills/document";
import { textFiles } from "@/lib/skills/steps/actions";

/** Only at the margin. An import inside a function may be there because it is seldom needed. */
const IMPORT = /^(?:import[ \t]+([\w., \t]+)|from[ \t]+([\w.]+)[ \t]+import\b)/gm;
const NOT_THE_SKILL = /(^|\/)(tests?|scripts|examples)\/|(^|\/)(test_[^/]*|conftest)\.py$/;

/** The installed modules that a skill's files import. A wrong guess costs only time. */
export async function findPreloads(
  definition: SkillDefinition,
  { folder }: Environment,
  version: string,
): Promise<string[]> {
  const installed = await readdir(join(folder, "lib", `python${version}`, "site-packages")).catch(() => []);
  const names = new Set(installed.map((entry) => entry.split(".")[0]));
  const sources = Object.entries({ ...definition.shared_files, ...textFiles(definition) });
  const modules = sources
    .filter(
      ([path]) => path.endsWith(".py") && (definition.entry?.startsWith(path) || !NOT_THE_SKILL.test(path)),
    )
    .flatMap(([, text]) => [...text.matchAll(IMPORT)])
    .flatMap(
      ([, several, one]) => one ?? several?.split(",").map((each) => each.trim().split(/\s/)[0] ?? "") ?? [],
    );
  return [...new Set(modules)].filter((module) => names.has(module.split(".")[0])).sort();
}

// Rewrites the parts of the docs and of the type stubs that come from definitions. With --check, it only compares.
import { execFileSync } from "node:child_process";
import { readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { variables } from "@/lib/platform/config";
import { documentSchema, stepSchema } from "@/lib/skills/document";
import { pythonLinters } from "@/tooling/python-tools";
import { actionReference, actionSignatures, actionTypes } from "./generate/actions";
import { commandTable } from "./generate/commands";
import { connectionTables, fieldTable } from "./generate/fields";
import { limitTables } from "./generate/limits";
import { pythonMethods } from "./generate/python-actions";
import { routeLists } from "./generate/routes";

/** By file, and by the name on the two comments that enclose each part. */
const PARTS: Record<string, Record<string, () => string>> = {
  "skills/skillyard.d.ts": { "action types": actionTypes, actions: actionSignatures },
  "skills/skillyard.pyi": { actions: pythonMethods },
  "docs/reference/api.md": { routes: routeLists },
  "docs/reference/connections.md": { settings: connectionTables },
  "docs/reference/limits.md": { limits: limitTables },
  "docs/reference/running.md": { variables: () => fieldTable(variables, "Variable"), commands: commandTable },
  "docs/reference/skills.md": { fields: () => fieldTable(documentSchema) },
  "docs/reference/steps.md": { fields: () => fieldTable(stepSchema), actions: actionReference },
};

async function format(file: string, input: string): Promise<string> {
  const options = { input, encoding: "utf8" } as const;
  if (!file.endsWith(".pyi")) return execFileSync("biome", ["format", "--stdin-file-path", file], options);
  const ruff = join((await pythonLinters()).programs, "ruff");
  return execFileSync(ruff, ["format", "--stdin-filename", file], options);
}

for (const [file, parts] of Object.entries(PARTS)) {
  const before = readFileSync(file, "utf8");
  const input = before.replace(
    /(generated: ([\w ]*\w).*\n)[\s\S]*?(^.*end of generated)/gm,
    (_part, opening: string, name: string, closing: string) => `${opening}\n${parts[name]?.()}\n\n${closing}`,
  );
  const after = await format(file, input);
  if (after === before) continue;
  if (!process.argv.includes("--check")) writeFileSync(file, after);
  else {
    console.error(`${file} is out of date. Run: npm run generate`);
    process.exitCode = 1;
  }
}

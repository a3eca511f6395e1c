// Rewrites the parts of the docs and of skillyard.d.ts that come from definitions. With --check, it only compares.
import { execFileSync } from "node:child_process";
import { readFileSync, writeFileSync } from "node:fs";
import { variables } from "@/lib/platform/config";
import { documentSchema, stepSchema } from "@/lib/skills/document";
import { actionReference, actionSignatures, actionTypes } from "./generate/actions";
import { commandTable } from "./generate/commands";
import { connectionTables, fieldTable } from "./generate/fields";
import { limitTables } from "./generate/limits";
import { routeLists } from "./generate/routes";

/** By file, and by the name on the two comments that enclose each part. */
const PARTS: Record<string, Record<string, () => string>> = {
  "skills/skillyard.d.ts": { "action types": actionTypes, actions: actionSignatures },
  "docs/reference/api.md": { routes: routeLists },
  "docs/reference/connections.md": { settings: connectionTables },
  "docs/reference/limits.md": { limits: limitTables },
  "docs/reference/running.md": { variables: () => fieldTable(variables, "Variable"), commands: commandTable },
  "docs/reference/skills.md": { fields: () => fieldTable(documentSchema) },
  "docs/reference/steps.md": { fields: () => fieldTable(stepSchema), actions: actionReference },
};

for (const [file, parts] of Object.entries(PARTS)) {
  const before = readFileSync(file, "utf8");
  const input = before.replace(
    /(generated: ([\w ]*\w).*\n)[\s\S]*?(^.*end of generated)/gm,
    (_part, opening: string, name: string, closing: string) => `${opening}\n${parts[name]?.()}\n\n${closing}`,
  );
  const after = execFileSync("biome", ["format", `--stdin-file-path=${file}`], { input, encoding: "utf8" });
  if (after === before) continue;
  if (!process.argv.includes("--check")) writeFileSync(file, after);
  else {
    console.error(`${file} is out of date. Run: npm run generate`);
    process.exitCode = 1;
  }
}

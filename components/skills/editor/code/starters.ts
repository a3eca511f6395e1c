import { MAIN_FILE } from "@/lib/skills/code/resolve-module";
import type { SkillDocument } from "@/lib/skills/document";

type Files = SkillDocument["files"];

const HEADER = 'import type { Context, JsonObject } from "skillyard";\n';

function functionNamed(name: string): string {
  const [argument, note] =
    name === "run"
      ? ["input", "What it returns is the skill's output."]
      : ["params", "What it returns is the step's output. Earlier outputs are in ctx.steps."];
  return `// ${note}\nexport async function ${name}(${argument}: JsonObject, ctx: Context) {\n  return ${argument};\n}\n`;
}

/** Adds a function to the end of main.ts, which it makes if there is none. */
export function withFunction(files: Files, name: string): Files {
  const main = files[MAIN_FILE];
  const before = typeof main === "string" && main.trim() !== "" ? `${main.trimEnd()}\n` : HEADER;
  return { ...files, [MAIN_FILE]: `${before}\n${functionNamed(name)}` };
}

/** Every word of main.ts. A new function's name must not be among them. */
export function wordsInCode(files: Files): string[] {
  const main = files[MAIN_FILE];
  return typeof main === "string" ? (main.match(/[\w$]+/g) ?? []) : [];
}

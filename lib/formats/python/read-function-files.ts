import { setImmediate as nextTurn } from "node:timers/promises";
import { isClutter } from "@/lib/formats/folder/file-names";
import { MAX_FOLDER_BYTES, whyTooLarge } from "@/lib/formats/folder/limits";
import { type FolderFiles, textOfFile } from "@/lib/formats/folder/read-contents";
import { Unreadable, unreadableAt } from "@/lib/formats/folder/unreadable";
import type { TreeFile } from "@/lib/formats/import/tree";
import { messageOf } from "@/lib/platform/failure";
import { type Message, say } from "@/lib/platform/message";
import { isRefusal } from "@/lib/platform/refusal";
import { skillDecorator } from "@/lib/skills/python/find-target";
import { moduleAt, type Scope } from "@/lib/skills/python/project";
import { neededFiles } from "./needed-files";
import { readDecorator } from "./read-decorator";

/** One function, as the folder that it would be. `path` is such as `hr/tools.py:get_leave`. */
export type FunctionSkill = { path: string } & (
  | { files: FolderFiles; warnings: string[] }
  | { fault: Message }
);

/** `used` are the paths of the files that its skills hold. */
export type FunctionFile = { path: string; skills: FunctionSkill[]; used: string[] };

const NO_SKILLS_IN = /(^|\/)(test_[^/]*|[^/]*_test\.py|conftest\.py|_(?!_init__)[^/]*)$|(^|\/)tests?\//;
const MAY_DECORATE = /^[ \t]*@/m;
const SKILL_LINE = /^[ \t]*@(?:registry\.|skillyard\.)?skill\b/gm;

function faultOf(error: unknown): Message {
  if (isRefusal(error)) throw error;
  return error instanceof Unreadable ? say(error) : say("folder.read_failed", { message: messageOf(error) });
}

async function bytesOf(sources: Map<string, string>, files: Map<string, TreeFile>): Promise<FolderFiles> {
  const needed = [...sources].map(([path, source]) => [path, files.get(source) as TreeFile] as const);
  const excess = whyTooLarge({
    files: needed.length,
    bytes: needed.reduce((sum, [, { size }]) => sum + size, 0),
    depth: 0,
  });
  if (excess) throw new Unreadable(excess);
  const folder = new Map<string, Uint8Array>();
  for (const [path, { read }] of needed) folder.set(path, await read());
  return folder;
}

/** The lines with a `@skill` that makes no skill, as on a method, or above a function that a later one replaces. */
function strayLines(scope: Scope, read: number[]): number[] {
  const text = scope.project.files[scope.path] ?? "";
  const code = text.replace(/("""|''')[\s\S]*?\1/g, (literal) => literal.replace(/[^\n]/g, ""));
  const lines = [...code.matchAll(SKILL_LINE)].map(({ index }) => code.slice(0, index).split("\n").length);
  return lines.filter((line) => !read.includes(line));
}

async function readFile(
  path: string,
  python: Map<string, string>,
  files: Map<string, TreeFile>,
): Promise<FunctionFile> {
  const { project, sources } = neededFiles(path, python, [...files.keys()]);
  const scope = { project, path: project.entry };
  const decorated = [...moduleAt(scope).bindings.values()].flatMap((definition) => {
    const decorator = definition.kind === "function" && skillDecorator(scope, definition);
    return decorator ? { definition, decorator } : [];
  });
  const strays = strayLines(
    scope,
    decorated.map(({ decorator }) => decorator.line),
  );
  const skills: FunctionSkill[] = [];
  let held: Promise<FolderFiles> | undefined;
  for (const { definition, decorator } of decorated) {
    const skill = { path: `${path}:${definition.name}`, warnings: [] as string[] };
    try {
      const manifest = readDecorator(scope, definition, decorator, (warning) => skill.warnings.push(warning));
      held ??= bytesOf(sources, files);
      skills.push({
        ...skill,
        files: new Map([...(await held), ["skill.json", Buffer.from(JSON.stringify(manifest))]]),
      });
    } catch (error) {
      skills.push({ path: skill.path, fault: faultOf(error) });
    }
  }
  if (strays[0])
    skills.push({
      path,
      fault: say(unreadableAt(scope.path, strays[0], say("python_code.stray_decorator"))),
    });
  return { path, skills, used: [...sources.values()] };
}

/** The skills that `@skill` makes, among files that belong to no skill's folder. None of the code is run. */
export async function readFunctionFiles(loose: TreeFile[]): Promise<FunctionFile[]> {
  const kept = loose.filter(({ path }) => !isClutter(path.slice(path.lastIndexOf("/") + 1)));
  const files = new Map(kept.map((file) => [file.path, file]));
  const python = new Map<string, string>();
  const found: FunctionFile[] = [];
  for (const { path, size, read } of kept.filter((file) => file.path.endsWith(".py"))) {
    try {
      const bytes = size > MAX_FOLDER_BYTES ? new Uint8Array() : await read();
      const text = textOfFile(path, bytes);
      python.set(path, text ?? "");
      if (text === undefined && Buffer.from(bytes).includes("@skill"))
        throw new Unreadable("file.not_plain_text", { path, isUtf8: false });
    } catch (error) {
      found.push({ path, skills: [{ path, fault: faultOf(error) }], used: [path] });
    }
  }
  for (const [path, text] of python) {
    if (!MAY_DECORATE.test(text) || !/skill/.test(text) || (loose.length > 1 && NO_SKILLS_IN.test(path)))
      continue;
    found.push(await readFile(path, python, files));
    await nextTurn();
  }
  return found.filter(({ skills }) => skills.length > 0);
}

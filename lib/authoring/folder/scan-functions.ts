import { createHash } from "node:crypto";
import { readFile, stat } from "node:fs/promises";
import { join } from "node:path";
import type { TreeFile } from "@/lib/formats/import/tree";
import { type FunctionSkill, readFunctionFiles } from "@/lib/formats/python/read-function-files";
import { realPathInside, type Scanned } from "./collect-files";

function scannedOf(skill: FunctionSkill, sources: string[]): Scanned {
  if ("fault" in skill)
    return { path: skill.path, fault: skill.fault.message, digest: skill.fault.message, sources };
  const hash = createHash("sha256");
  for (const [path, bytes] of skill.files) hash.update(`${path}\0${bytes.length}\0`).update(bytes);
  return { ...skill, digest: hash.digest("base64url"), sources };
}

/** The functions under `@skill` among files outside any skill's folder. `root` is a real path. */
export async function scanFunctions(root: string, paths: string[]): Promise<Scanned[]> {
  if (!paths.some((path) => path.endsWith(".py"))) return [];
  const files: TreeFile[] = [];
  for (const path of paths) {
    const real = await realPathInside(root, join(root, path));
    const found = real ? await stat(real).catch(() => undefined) : undefined;
    if (real && found?.isFile()) files.push({ path, size: found.size, read: () => readFile(real) });
  }
  return (await readFunctionFiles(files)).flatMap(({ skills, used }) =>
    skills.map((skill) => scannedOf(skill, used)),
  );
}

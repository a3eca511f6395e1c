import { existsSync } from "node:fs";
import { join } from "node:path";
import { omit } from "es-toolkit";
import { collectFiles } from "@/lib/authoring/folder/collect-files";
import { readSkillFolder } from "@/lib/formats/folder/read-skill-folder";
import type { SkillDocument } from "@/lib/skills/document";
import { root } from "@/tooling/build/locations";

/** The server numbers each version. */
export type Document = Omit<SkillDocument, "version">;

/** A bundled skill or one of the shop's, without the tests that would stop a mutant before the gate saw it. */
export async function readSubject(name: string): Promise<Document> {
  const bundled = join(root, "skills", name);
  const { files } = await collectFiles(existsSync(bundled) ? bundled : join(root, "bench/gate/skills", name));
  const reading = readSkillFolder(files, { folderName: name, kindOf: () => "connections" });
  if (!reading.ok) throw new Error(`Cannot read ${name}: ${reading.reason}`);
  return { ...omit(reading.document, ["version"]), tests: [], allowed_agents: ["*"] };
}

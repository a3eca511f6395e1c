import { parse, TomlError } from "smol-toml";
import { z } from "zod";
import { say } from "@/lib/platform/message";
import { type Declarations, declare, report } from "./declarations";

const blockSchema = z.object({
  dependencies: z.array(z.string()).default([]),
  "requires-python": z.string().optional(),
  tool: z.object({ uv: z.record(z.string(), z.unknown()).optional() }).optional(),
});

const OWN_SOURCES = ["sources", "index", "index-url", "extra-index-url", "find-links"];

/** Reads the PEP 723 block of a Python file, if it has one. */
export function readScriptBlock(into: Declarations, file: string, source: string): void {
  const lines = source.split(/\r\n?|\n/).map((line) => line.trim());
  const start = lines.indexOf("# /// script");
  if (start < 0) return;
  const at = (offset: number): { path: string; line: number } => ({
    path: `files.${file}`,
    line: start + 1 + offset,
  });
  const length = lines.slice(start + 1).findIndex((line) => line === "# ///" || !line.startsWith("#"));
  if (length < 0 || lines[start + 1 + length] !== "# ///") {
    report(into, at(0), say("packages.open_block"));
    return;
  }
  const body = lines.slice(start + 1, start + 1 + length).map((line) => line.slice(1));
  const lineOf = (text: string): number => body.findIndex((line) => line.includes(text)) + 1;
  try {
    const block = blockSchema.parse(parse(body.join("\n")));
    for (const text of block.dependencies) declare(into, at(lineOf(text)), text);
    const versions = block["requires-python"];
    if (versions) into.pythons.push({ ...at(lineOf("requires-python")), versions });
    const own = OWN_SOURCES.find((key) => block.tool?.uv?.[key]);
    if (own) report(into, at(lineOf(own)), say("packages.own_index"));
  } catch (error) {
    report(into, at(error instanceof TomlError ? error.line : 0), say("packages.bad_block"));
  }
}

import { isJsonObject } from "@/lib/platform/json";
import { say } from "@/lib/platform/message";
import { describeProblems } from "@/lib/platform/refusal";
import type { SkillDocument } from "@/lib/skills/document";
import { normalizeText } from "@/lib/skills/normalize-text";
import { readDocument } from "@/lib/skills/read-document";
import { runKind } from "@/lib/skills/steps/actions";
import type { ImportEntry, ImportFormat, Rejection } from "./entry";
import { toolName } from "./tool-name";

/** A document with nothing to run or to read only describes a tool that runs elsewhere. */
export function markIfEmpty(document: SkillDocument): SkillDocument {
  const offersNothing = !document.instructions.trim() && Object.keys(document.files).length === 0;
  return runKind(document) === "instructions" && offersNothing
    ? { ...document, needs_executor: true }
    : document;
}

/** Reads a skill document whose name may not be a valid one. */
export function readEntry(
  raw: unknown,
  source: string,
  format: ImportFormat = "skill_json",
): ImportEntry | Rejection {
  const writtenName = isJsonObject(raw) && typeof raw.name === "string" ? normalizeText(raw.name.trim()) : "";
  const read = readDocument(writtenName ? { ...(raw as object), name: toolName(writtenName) } : raw);
  if (!read.ok) return { source, ...say("input.problems", { problems: describeProblems(read.problems) }) };
  return { source, format, document: markIfEmpty(read.value), writtenName, warnings: [] };
}

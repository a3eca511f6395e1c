import { posix } from "node:path";
import { type Message, say } from "@/lib/platform/message";
import { type Declarations, declare, report } from "./declarations";

const INCLUDE = /^(?:-([rc])|--(r)equirement|--(c)onstraint)[\s=]*(.+)$/;
const INDEX = /^(-[if]|--(index-url|extra-index-url|find-links|no-index|trusted-host))/;
/** These ask for what is done anyway. */
const HARMLESS = /^--(only-binary|prefer-binary|require-hashes)\b/;
const HASH = /(?<=\s)--hash[= ]\s*sha256:([0-9a-f]{64})(?!\S)/gi;

/** Without comments, and with each continued line joined to its first. */
function logicalLines(text: string): { line: number; text: string }[] {
  const lines: { line: number; text: string }[] = [];
  let isContinued = false;
  for (const [index, physical] of text.split(/\r\n?|\n/).entries()) {
    const bare = physical.replace(/(^|\s)#.*/s, "").trim();
    const last = isContinued ? lines.at(-1) : undefined;
    isContinued = bare.endsWith("\\");
    const part = isContinued ? bare.slice(0, -1) : bare;
    if (last) last.text += ` ${part}`;
    else lines.push({ line: index + 1, text: part });
  }
  return lines.map(({ line, text }) => ({ line, text: text.trim() })).filter(({ text }) => text);
}

function whyNotOption(text: string): Message | undefined {
  if (HARMLESS.test(text)) return undefined;
  if (INDEX.test(text)) return say("packages.own_index");
  if (/^(-e|--editable)/.test(text)) return say("packages.not_by_name");
  return say("packages.unknown_option", { option: /^[\w-]{1,40}/.exec(text)?.[0] });
}

/** Reads a file in pip's format, with those that it includes from among `files`. */
export function readRequirementsFile(
  into: Declarations,
  files: Record<string, unknown>,
  first: string,
): void {
  const due = new Map<string, { path: string; kind: "requirements" | "constraints" }>();
  due.set(`r${first}`, { path: first, kind: "requirements" });
  for (const { path, kind } of due.values()) {
    const content = files[path];
    if (typeof content !== "string") {
      report(into, { path: `files.${path}` }, say("packages.not_text"));
      continue;
    }
    for (const { line, text } of logicalLines(content)) {
      const place = { path: `files.${path}`, line };
      const [, short, r, c, named] = INCLUDE.exec(text) ?? [];
      if (named) {
        const letter = short ?? r ?? c;
        const other = posix.join(
          posix.dirname(path),
          named.replace(/^["']|["']$/g, "").replaceAll("\\", "/"),
        );
        if (named.startsWith("/") || !Object.hasOwn(files, other))
          report(into, place, say("packages.no_such_file"));
        else due.set(letter + other, { path: other, kind: letter === "c" ? "constraints" : "requirements" });
      } else if (text.startsWith("-")) {
        report(into, place, whyNotOption(text));
      } else {
        const hashes = [...text.matchAll(HASH)].map(([, hash = ""]) => hash.toLowerCase());
        declare(into, place, text.replace(HASH, ""), { kind, hashes });
      }
    }
  }
}

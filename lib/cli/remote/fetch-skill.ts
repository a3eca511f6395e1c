import { CommandError, EXIT } from "@/lib/cli/terminal/command-error";
import type { SkillDocument } from "@/lib/skills/document";
import { describeVerdict, type Verdict } from "@/lib/skills/lineage/verdict";
import type { Server } from "./connect";

export type FetchedSkill = SkillDocument & { verdict?: Verdict | null; outdated?: boolean };

/** What whoever runs this version should know of it. */
export function notesOn({ name, version, verdict, outdated }: FetchedSkill): string[] {
  return [
    ...(verdict ? [`${name} ${version} was ${describeVerdict(verdict)}.`] : []),
    ...(outdated ? [`${name} ${version} is outdated: publishing it merges stable's later changes.`] : []),
  ];
}

/** Reads `name`, `name@1.2.0` or `name@draft`. With neither, it is the stable version, else the draft. */
export async function fetchSkill(server: Server, reference: string): Promise<FetchedSkill> {
  const [, name, choice] = /^([\w-]+)(?:@(.+))?$/.exec(reference) ?? [];
  if (!name) {
    const message = `"${reference}" is no skill's name, and no folder here. Give NAME, NAME@VERSION, NAME@CHANNEL or a path.`;
    throw new CommandError(EXIT.usage, message);
  }
  const query = /^\d/.test(choice ?? "") ? { version: choice } : { channel: choice };
  return server.ask("GET", `/skills/${name}`, { query });
}

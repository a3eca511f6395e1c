import { CommandError, EXIT } from "@/lib/cli/terminal/command-error";
import type { SkillDocument } from "@/lib/skills/document";
import type { Server } from "./connect";

/** Reads `name`, `name@1.2.0` or `name@draft`. With neither, it is the stable version, else the newest. */
export async function fetchSkill(server: Server, reference: string): Promise<SkillDocument> {
  const [, name, choice] = /^([\w-]+)(?:@(.+))?$/.exec(reference) ?? [];
  if (!name) {
    const message = `"${reference}" is no skill's name, and no folder here. Give NAME, NAME@VERSION, NAME@CHANNEL or a path.`;
    throw new CommandError(EXIT.usage, message);
  }
  const query = /^\d/.test(choice ?? "") ? { version: choice } : { channel: choice };
  return server.ask("GET", `/skills/${name}`, { query });
}

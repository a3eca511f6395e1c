import type { CallView } from "./get-call";

export function isOfASkill({ version }: Pick<CallView, "version">): boolean {
  return version !== null && version !== "built-in";
}

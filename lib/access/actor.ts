import type { Role } from "./permissions";

/** Who runs a verb: a signed-in user, an API token, or Skillyard itself. Agents are never actors. */
export type Actor = {
  kind: "user" | "token" | "system";
  id: string;
  name: string;
  role: Role;
  /** What it creates belongs to the sample workspace. */
  isSample?: boolean;
};

export function systemActor(name: string): Actor {
  return { kind: "system", id: "system", name, role: "admin" };
}

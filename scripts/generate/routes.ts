import { PERMISSIONS } from "@/lib/access/permissions";
import type { Access } from "@/lib/api/route";
import { routes } from "@/lib/api/routes";

const HEADINGS = {
  public: "With no key",
  agent: "With an agent's key",
  viewer: "With any API token",
  operator: "With an operator's token",
  admin: "With an admin's token",
};

function sendersOf(access: Access): string[] {
  if (typeof access === "object") return ["agent", ...sendersOf(access.agentOr)];
  return [access === "public" || access === "agent" ? access : PERMISSIONS[access]];
}

export function routeLists(): string {
  return Object.entries(HEADINGS)
    .map(([sender, heading]) => {
      const lines = routes
        .filter(({ access }) => sendersOf(access).includes(sender))
        .map(({ method, path, summary }) => `- \`${method.toUpperCase()} ${path}\`: ${summary}`);
      return `### ${heading}\n\n${lines.join("\n")}`;
    })
    .join("\n\n");
}

export const ROLES = ["viewer", "operator", "admin"] as const;
export type Role = (typeof ROLES)[number];

/** The one permission table: the lowest role that may do each thing. */
export const PERMISSIONS = {
  "library:read": { role: "viewer", label: "see skills, agents, connections and dashboards" },
  "calls:read": { role: "viewer", label: "read the call log" },
  "audit:read": { role: "viewer", label: "read the audit log" },
  "account:edit": { role: "viewer", label: "change their own password" },
  "skills:edit": { role: "operator", label: "edit skills" },
  "skills:publish": { role: "operator", label: "publish, roll back and disable skills" },
  "skills:run": { role: "operator", label: "try skills" },
  "skills:grant": { role: "operator", label: "grant skills to agents" },
  "approvals:decide": { role: "operator", label: "decide approvals" },
  "calls:reveal": { role: "operator", label: "reveal the values of private calls" },
  "outbox:read": { role: "operator", label: "read the outbox" },
  "connections:test": { role: "operator", label: "test connections" },
  "agents:manage": { role: "operator", label: "manage agents and their keys" },
  "skills:privileged": { role: "admin", label: "publish privileged skills" },
  "connections:manage": { role: "admin", label: "manage connections" },
  "alerts:manage": { role: "admin", label: "manage alerts" },
  "users:manage": { role: "admin", label: "manage users" },
  "tokens:manage": { role: "admin", label: "manage API tokens" },
  "backups:take": { role: "admin", label: "download a backup" },
  "settings:manage": { role: "admin", label: "change settings" },
} as const satisfies Record<string, { role: Role; label: string }>;

export type Permission = keyof typeof PERMISSIONS;

export function can(role: Role, permission: Permission): boolean {
  return ROLES.indexOf(role) >= ROLES.indexOf(PERMISSIONS[permission].role);
}

/** Undefined when the role has the permission. */
export function whyNot(role: Role, permission: Permission): string | undefined {
  if (can(role, permission)) return undefined;
  const needed = PERMISSIONS[permission];
  return `Only ${needed.role === "admin" ? "an admin" : "an operator or an admin"} can ${needed.label}.`;
}

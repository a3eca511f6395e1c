import { type Message, say } from "@/lib/platform/message";
import { can, PERMISSIONS, type Permission, type Role } from "./permissions";

export function whyNot(role: Role, permission: Permission): Message | undefined {
  if (can(role, permission)) return undefined;
  return say("access.role_too_low", {
    role: PERMISSIONS[permission],
    action: say(`permission.${permission}`),
  });
}

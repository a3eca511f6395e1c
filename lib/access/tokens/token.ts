import { z } from "zod";
import type { Role } from "@/lib/access/permissions";
import { accountRoleSchema } from "@/lib/access/users/user";

export const tokenSchema = z.object({
  id: z.uuid(),
  name: z.string(),
  role: accountRoleSchema,
  teams: z.array(z.string()),
  hint: z.string(),
  created_by: z.string(),
  created_at: z.iso.datetime(),
});

export type Token = z.infer<typeof tokenSchema>;

type TokenRow = {
  id: string;
  name: string;
  role: Role;
  teams: string[];
  hint: string;
  createdBy: string;
  createdAt: Date;
};

export function tokenOf({ id, name, role, teams, hint, createdBy, createdAt }: TokenRow): Token {
  return { id, name, role, teams, hint, created_by: createdBy, created_at: createdAt.toISOString() };
}

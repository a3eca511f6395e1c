import { z } from "zod";
import type { Transaction } from "@/lib/platform/database/db";
import { rule } from "@/lib/platform/message";
import { Refusal } from "@/lib/platform/refusal";
import type { UserRow } from "./user";

export const userIdSchema = z.uuid(rule("user.bad_id"));

export async function requireUser(tx: Transaction, id: string): Promise<UserRow & { passwordHash: string }> {
  const user = await tx.user.findUnique({ where: { id } });
  if (!user) throw new Refusal(404, "user.not_found");
  return user;
}

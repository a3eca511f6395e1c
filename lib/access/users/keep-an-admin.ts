import type { Transaction } from "@/lib/platform/database/db";
import { Refusal } from "@/lib/platform/refusal";
import type { UserRow } from "./user";

export async function keepAnAdmin(tx: Transaction, leaving: UserRow): Promise<void> {
  if (leaving.role !== "admin" || (await tx.user.count({ where: { role: "admin" } })) > 1) return;
  throw new Refusal(409, "user.last_admin", { email: leaving.email });
}

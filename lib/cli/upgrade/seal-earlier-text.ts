import { rewriteTables } from "@/lib/platform/database/rewrite-tables";
import { codeCalls, codeSamples } from "./add-codes";
import { eraseUsersNotes } from "./erase-notes";
import { hideEarlierWords } from "./hide-earlier-words";
import { maskRollups } from "./mask-rollups";
import type { UpgradeServices } from "./private-reach";
import { requireOwnSecret } from "./require-own-secret";
import { resealConversations, resealMemory } from "./reseal-marked";
import { sealCalls } from "./seal-calls";
import { sealColumns } from "./seal-columns";

/** Set by the migration `private_values`, which has no key to encrypt with. */
const PENDING = { key: "has_clear_text" };

const TABLES = [
  "approvals",
  "artifacts",
  "audit_events",
  "calls",
  "lessons",
  "rollout_pairs",
  "rollout_routings",
  "rollouts",
  "sealed_values",
  "searches",
  "tallies",
  "uncounted_calls",
];

/** Encrypts what format 1 stored in clear. Every part can be cut off and run again. */
export async function sealEarlierText(services: UpgradeServices): Promise<void> {
  const { db, log } = services;
  if (!(await db.setting.findUnique({ where: PENDING }))) return;
  await requireOwnSecret(services);
  log.info("Encrypting private calls and users' words, once. With a long call log this takes some minutes.");
  await sealColumns(services);
  await codeCalls(services);
  await codeSamples(services);
  await maskRollups(services, await sealCalls(services));
  await eraseUsersNotes(services);
  await hideEarlierWords(services);
  await resealMemory(services);
  await resealConversations(services);
  await rewriteTables(services, TABLES);
  await db.setting.deleteMany({ where: PENDING });
}

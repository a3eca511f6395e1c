import { StartupError } from "@/lib/platform/startup-error";
import type { UpgradeServices } from "./private-reach";

/** What is in clear now would be encrypted under a mistyped or forgotten secret, and be lost with it. */
export async function requireOwnSecret({ db, vault, config }: UpgradeServices): Promise<void> {
  if (config.isSecretLost) return;
  const select = { sealed: true };
  const rows = [
    ...(await db.sealedValue.findMany({ where: { scope: "installation" }, select })),
    ...(await db.connection.findMany({ select })),
  ];
  if (rows.some(({ sealed }) => vault.open(sealed) !== undefined)) return;
  throw new StartupError(
    "This data was stored under another SKILLYARD_SECRET, and its upgrade needs that one. If it is lost, start once with SKILLYARD_SECRET_LOST=true.",
  );
}

import type { Vault } from "@/lib/platform/vault";
import { type ConnectionSettings, hiddenFields, withoutSecrets } from "./kinds";

export type GuardedSettings = { settings: ConnectionSettings | null; secrets_stamp: string | null };

/** What a save would overwrite. Both are null for a connection that cannot be read. */
export function guardedSettings(
  vault: Vault,
  name: string,
  settings: ConnectionSettings | undefined,
): GuardedSettings {
  if (!settings) return { settings: null, secrets_stamp: null };
  return {
    settings: withoutSecrets(settings),
    secrets_stamp: vault.stamp([name, ...hiddenFields(settings)]),
  };
}

import { agents } from "./agents";
import { alerts } from "./alerts";
import { connections } from "./connections";
import type { SettingsKind, SettingsKindName } from "./kind";

/** Each may need those before it. */
export const SETTINGS_KINDS: Record<SettingsKindName, SettingsKind> = {
  connection: connections,
  agent: agents,
  alert: alerts,
};

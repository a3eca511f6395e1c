import { z } from "zod";
import type { ConnectionKind } from "./connector";
import { emailKind, emailSettingsSchema } from "./email/settings";
import { filesKind, filesSettingsSchema } from "./files/settings";
import { httpKind, httpSettingsSchema } from "./http/settings";
import { mcpKind, mcpSettingsSchema } from "./mcp/settings";
import { modelKind, modelSettingsSchema } from "./model/settings";
import { sqlKind, sqlSettingsSchema } from "./sql/settings";

/** Stands for a secret in what is read back. Sent again, it keeps the stored value. */
export const HIDDEN = "[hidden]";

export const connectionSettingsSchema = z.discriminatedUnion("type", [
  httpSettingsSchema,
  sqlSettingsSchema,
  emailSettingsSchema,
  filesSettingsSchema,
  modelSettingsSchema,
  mcpSettingsSchema,
]);

export type ConnectionSettings = z.output<typeof connectionSettingsSchema>;
export type ConnectionType = ConnectionSettings["type"];
export type SettingsOf<Type extends ConnectionType> = Extract<ConnectionSettings, { type: Type }>;

const KINDS: { [Type in ConnectionType]: ConnectionKind<SettingsOf<Type>> } = {
  http: httpKind,
  sql: sqlKind,
  email: emailKind,
  files: filesKind,
  model: modelKind,
  mcp: mcpKind,
};

export function kindOf(settings: ConnectionSettings): ConnectionKind<ConnectionSettings> {
  return KINDS[settings.type] as ConnectionKind<ConnectionSettings>;
}

export function withoutSecrets(settings: ConnectionSettings): ConnectionSettings {
  return kindOf(settings).mapHidden(settings, () => HIDDEN);
}

export function hiddenFields(settings: ConnectionSettings): Map<string, string> {
  const fields = new Map<string, string>();
  kindOf(settings).mapHidden(settings, (value, path) => {
    fields.set(path, value);
    return value;
  });
  return fields;
}

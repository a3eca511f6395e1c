import { z } from "zod";
import { emailKind } from "./email/settings";
import { filesKind } from "./files/settings";
import { httpKind } from "./http/settings";
import { type ConnectionKind, HIDDEN } from "./kind";
import { mcpKind } from "./mcp/settings";
import { modelKind } from "./model/settings";
import { sqlKind } from "./sql/settings";

export { HIDDEN };

export const KINDS = {
  http: httpKind,
  mcp: mcpKind,
  sql: sqlKind,
  email: emailKind,
  files: filesKind,
  model: modelKind,
};

export type ConnectionType = keyof typeof KINDS;
export type SettingsOf<Type extends ConnectionType> = z.output<(typeof KINDS)[Type]["schema"]>;
export type ConnectionSettings = SettingsOf<ConnectionType>;

type Schema = (typeof KINDS)[ConnectionType]["schema"];

export const connectionSettingsSchema = z.discriminatedUnion(
  "type",
  Object.values(KINDS).map(({ schema }) => schema) as [Schema, ...Schema[]],
);

export function isConnectionType(type: string | undefined): type is ConnectionType {
  return type !== undefined && Object.hasOwn(KINDS, type);
}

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

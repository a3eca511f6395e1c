import type { OpenClient } from "./connector";
import { openEmail } from "./email/open-email";
import { openFiles } from "./files/open-files";
import { openHttp } from "./http/open-http";
import type { ConnectionSettings, ConnectionType, SettingsOf } from "./kinds";
import type { Commands } from "./mcp/command/commands";
import { openMcp } from "./mcp/open-mcp";
import { openModel } from "./model/open-model";
import { openSql } from "./sql/open-sql";

type Needs = { commands: Commands };

const OPENERS: { [Type in ConnectionType]: OpenClient<SettingsOf<Type>, Needs> } = {
  http: openHttp,
  sql: openSql,
  email: openEmail,
  files: openFiles,
  model: openModel,
  mcp: openMcp,
};

export const openClient: OpenClient<ConnectionSettings, Needs> = (settings, context) =>
  (OPENERS[settings.type] as OpenClient<ConnectionSettings, Needs>)(settings, context);

import { omit } from "es-toolkit";
import { z } from "zod";
import { commitChange } from "@/lib/access/commit-change";
import { teamForNew } from "@/lib/access/teams/membership";
import { demandTeams } from "@/lib/access/teams/team";
import { verb } from "@/lib/access/verb";
import { etagOfFields, guardFields, ifMatchField } from "@/lib/platform/guard-fields";
import { isJsonObject } from "@/lib/platform/json";
import { say, sayAt } from "@/lib/platform/message";
import type { Platform } from "@/lib/platform/platform";
import { parseInput, Refusal } from "@/lib/platform/refusal";
import { nameSchema } from "@/lib/platform/text";
import type { Connections } from "./connections";
import { guardedSettings } from "./guarded-settings";
import { keepSecrets } from "./keep-secrets";
import { type ConnectionSettings, connectionSettingsSchema, hiddenFields, withoutSecrets } from "./kinds";
import { asPersonal } from "./logins/personal";
import { endOutdatedLogins } from "./logins/stored-login";
import { withRealFolders } from "./mcp/command/check-folders";
import { isCommand } from "./mcp/settings";
import { changeConnectionOwnership, ownershipSchema } from "./ownership";

function changedSecrets(before: ConnectionSettings, after: ConnectionSettings): string[] {
  const known = hiddenFields(before);
  return [...hiddenFields(after)].flatMap(([path, value]) => (known.get(path) === value ? [] : path));
}

/** What a save answered can be sent again, and null leaves a setting out. */
function settingsIn(raw: unknown, name: string): unknown {
  if (!isJsonObject(raw)) return raw;
  return Object.fromEntries(
    Object.entries(raw).filter(([key, value]) => value !== null && !(key === "name" && value === name)),
  );
}

export const saveConnection = verb({
  access: "connections:manage",
  input: z.object({
    name: nameSchema,
    settings: z.unknown(),
    create_only: z.boolean().default(false),
    ...ifMatchField,
  }),
  run: async (
    platform: Platform & { connections: Connections },
    actor,
    { name, settings: raw, create_only, if_match },
  ) => {
    const fields = settingsIn(raw, name);
    const bare = isJsonObject(fields) ? omit(fields, ["team", "shared_with"]) : fields;
    const given = await withRealFolders(parseInput(connectionSettingsSchema, bare));
    const ownership = parseInput(ownershipSchema, fields);
    await platform.connections.check(given);
    return commitChange(platform, actor, "connections", async (change) => {
      const { tx, at, audit } = change;
      await demandTeams(tx, ownership);
      const row = await tx.connection.findUnique({ where: { name } });
      if (row && create_only) {
        const message = say("connection.exists", { name });
        throw new Refusal(412, message, { errors: [sayAt("name", message)] });
      }
      const stored = row ? platform.vault.open<ConnectionSettings>(row.sealed) : undefined;
      const known = platform.connections.find(name);
      const fromEnvironment = known?.source === "environment" ? known.open?.settings : undefined;
      const read = row ? stored : fromEnvironment;
      const current = (row || read) && guardedSettings(platform.vault, name, read);
      guardFields(say("subject.connection", { name }), current, if_match);
      const settings = keepSecrets(given, stored);
      const columns = { type: settings.type, sealed: platform.vault.seal(settings), updatedAt: at };
      await tx.connection.upsert({
        where: { name },
        create: {
          name,
          team: teamForNew(actor, ownership.team),
          // Every team could use the one from the environment, whose place this takes.
          sharedWith: ownership.shared_with ?? known?.sharedWith,
          isSample: actor.isSample,
          createdAt: at,
          ...columns,
        },
        update: columns,
      });
      // What an earlier command printed must not stay behind a connection that has none.
      if (row && !isCommand(settings)) await tx.commandState.deleteMany({ where: { connectionId: row.id } });
      const ended = await endOutdatedLogins(tx, name, asPersonal(name, settings));
      const shown = withoutSecrets(settings);
      const replaced = stored ? changedSecrets(stored, settings) : [];
      audit({
        action: row ? "connection.changed" : "connection.created",
        subject: name,
        before: stored && withoutSecrets(stored),
        after: {
          ...shown,
          ...(replaced.length > 0 && { secrets_replaced: replaced }),
          ...(ended > 0 && { logins_ended: ended }),
        },
      });
      const owned = await changeConnectionOwnership(change, name, ownership);
      return {
        name,
        ...shown,
        ...owned,
        etag: etagOfFields(guardedSettings(platform.vault, name, settings)),
      };
    });
  },
});

import { omit } from "es-toolkit/object";
import type { InputOf } from "@/lib/access/verb";
import { ALERT_TYPES } from "@/lib/alerts/alert-types";
import { addDestination } from "@/lib/alerts/destinations/add-destination";
import { changeDestination } from "@/lib/alerts/destinations/change-destination";
import { eventsOf, openWebhook } from "@/lib/alerts/destinations/destination";
import { removeDestination } from "@/lib/alerts/destinations/remove-destination";
import { HIDDEN } from "@/lib/connectors/kind";
import type { JsonObject } from "@/lib/platform/json";
import { say, sayAt } from "@/lib/platform/message";
import { invalidInput, parseInput } from "@/lib/platform/refusal";
import { secretOf } from "@/lib/repository/files/variables";
import type { SettingsKind } from "./kind";

const urlSchema = addDestination.input.pick({ url: true });
const fileSchema = addDestination.input
  .omit({ name: true, url: true })
  .extend({ enabled: changeDestination.input.shape.enabled });

export const alerts: SettingsKind = {
  name: "alert",
  folder: "_alerts",
  reads: addDestination.access,
  manages: addDestination.access,
  keeps: [],
  read: ({ url, ...content }) => {
    const { enabled = true, events, ...given } = parseInput(fileSchema, content);
    const fields = { ...given, enabled, events: ALERT_TYPES.filter((type) => events.includes(type)) };
    const needed = given.type === "webhook" ? { url } : { connection: given.connection, to: given.to };
    const lacking = Object.entries(needed).flatMap(([path, value]) =>
      value ? [] : sayAt(path, "input.required"),
    );
    if (lacking.length > 0) throw invalidInput(lacking);
    if (url === undefined) return { fields, secrets: new Map() };
    const secret = secretOf(typeof url === "string" ? url : "");
    if (secret.variables.length === 0) throw invalidInput([sayAt("url", "repository.secret_written")]);
    return { fields: { ...fields, url: HIDDEN }, secrets: new Map([["url", secret]]) };
  },
  write: (fields, secret) => ({
    ...(fields.enabled ? omit(fields, ["enabled"]) : fields),
    ...(fields.url !== undefined && { url: secret("url") }),
  }),
  all: async (services) => {
    const rows = await services.db.alertDestination.findMany({ orderBy: { name: "asc" } });
    return new Map(
      rows.map((row) => {
        const { type, enabled, connection, recipients } = row;
        const { url } = openWebhook(services, row);
        const target: JsonObject = type === "webhook" ? { url: HIDDEN } : { connection, to: recipients };
        const fields = { type, ...target, enabled, events: eventsOf(row) };
        return [row.name, { fields, secrets: new Map(url ? [["url", url]] : []) }];
      }),
    );
  },
  settle: async ({ fields, secrets }, stored) => {
    const given = parseInput(urlSchema, Object.fromEntries(secrets)).url;
    const url = fields.url && (given ?? stored?.secrets.get("url"));
    return { fields, secrets: new Map(typeof url === "string" ? [["url", url]] : []) };
  },
  save: async (services, actor, name, { fields: { type, enabled, ...fields }, secrets }, stored) => {
    const url = secrets.get("url");
    const isSameType = stored?.fields.type === type;
    if (stored && !isSameType) await removeDestination(services, actor, { name });
    if (!isSameType)
      await addDestination(services, actor, { ...fields, name, type, url } as InputOf<typeof addDestination>);
    if (isSameType || !enabled) {
      const newUrl = isSameType && url !== stored?.secrets.get("url") ? url : undefined;
      await changeDestination(services, actor, { ...fields, name, enabled: enabled === true, url: newUrl });
    }
  },
  remove: removeDestination,
  afterCreating: ({ type }) => (type === "webhook" ? say("repository.needs_signing_secret") : undefined),
};

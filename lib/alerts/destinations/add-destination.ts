import { z } from "zod";
import { commitChange } from "@/lib/access/commit-change";
import { verb } from "@/lib/access/verb";
import { ALERT_TYPES } from "@/lib/alerts/alert-types";
import type { ConnectorServices } from "@/lib/connectors/services";
import { say, sayAt } from "@/lib/platform/message";
import { Refusal } from "@/lib/platform/refusal";
import { destinationOf, destinationSchema, forAudit, subscribe, whichDestination } from "./destination";
import { checkTarget, eventsSchema, targetFields } from "./destination-fields";
import { newSigningSecret, type SigningSecrets } from "./signing-secrets";

export const MAX_DESTINATIONS = 50;

export const addedDestinationSchema = destinationSchema.extend({
  secret: z.string().nullable().describe("A webhook's signing secret. It is shown only this once."),
});

export const addDestination = verb({
  access: "alerts:manage",
  input: whichDestination.extend({
    type: destinationSchema.shape.type,
    events: eventsSchema.default([...ALERT_TYPES]),
    ...targetFields,
  }),
  run: (services: ConnectorServices, actor, { name, type, events, ...target }) => {
    const { vault, connections } = services;
    checkTarget(connections, type, target, true);
    return commitChange(services, actor, "settings", async ({ tx, at, audit }) => {
      if (await tx.alertDestination.findUnique({ where: { name } })) {
        const message = say("destination.exists", { name });
        throw new Refusal(409, message, { errors: [sayAt("name", message)] });
      }
      if ((await tx.alertDestination.count()) >= MAX_DESTINATIONS) {
        throw new Refusal(409, "destination.too_many", { max: MAX_DESTINATIONS });
      }
      const secret = type === "webhook" ? newSigningSecret() : null;
      const row = await tx.alertDestination.create({
        data: {
          name,
          type,
          subscriptions: subscribe(events, at),
          sealedUrl: target.url && vault.seal(target.url),
          sealedSecrets: secret && vault.seal({ current: secret } satisfies SigningSecrets),
          connection: target.connection,
          recipients: target.to,
          createdAt: at,
        },
      });
      audit({ action: "alert.created", subject: name, after: forAudit(row) });
      return { ...destinationOf(services, row), secret };
    });
  },
});

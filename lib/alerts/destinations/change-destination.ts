import { z } from "zod";
import { commitChange } from "@/lib/access/commit-change";
import { verb } from "@/lib/access/verb";
import type { ConnectorServices } from "@/lib/connectors/services";
import { guardFields, ifMatchField } from "@/lib/platform/guard-fields";
import { say } from "@/lib/platform/message";
import {
  destinationOf,
  eventsOf,
  forAudit,
  guardedDestination,
  requireDestination,
  subscribe,
  subscriptionsOf,
  whichDestination,
} from "./destination";
import { checkTarget, eventsSchema, targetFields } from "./destination-fields";

export const changeDestination = verb({
  access: "alerts:manage",
  input: whichDestination.extend({
    enabled: z.boolean().optional().describe("What happens while it is paused is not sent later."),
    events: eventsSchema.optional(),
    ...targetFields,
    ...ifMatchField,
  }),
  run: (services: ConnectorServices, actor, { name, enabled, events, if_match, ...target }) =>
    commitChange(services, actor, "settings", async ({ tx, at, audit }) => {
      const before = await requireDestination(tx, name);
      guardFields(
        say("subject.destination", { name }),
        guardedDestination(destinationOf(services, before)),
        if_match,
      );
      checkTarget(services.connections, before.type, target, false);
      const row = await tx.alertDestination.update({
        where: { name },
        data: {
          enabled,
          subscriptions: subscribe(
            events ?? eventsOf(before),
            at,
            before.enabled ? subscriptionsOf(before) : {},
          ),
          sealedUrl: target.url && services.vault.seal(target.url),
          connection: target.connection,
          recipients: target.to,
        },
      });
      const after = { ...forAudit(row), ...(target.url && { secrets_replaced: ["url"] }) };
      audit({ action: "alert.changed", subject: name, before: forAudit(before), after });
      return destinationOf(services, row);
    }),
});

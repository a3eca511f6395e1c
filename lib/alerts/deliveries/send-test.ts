import { commitChange } from "@/lib/access/commit-change";
import { verb } from "@/lib/access/verb";
import { TEST_TYPE } from "@/lib/alerts/alert-types";
import { requireDestination, whichDestination } from "@/lib/alerts/destinations/destination";
import type { ConnectorServices } from "@/lib/connectors/services";
import { attemptDelivery, type ClaimedDelivery, claimDelivery } from "./attempt-delivery";
import { type Delivery, deliveryOf } from "./delivery";

export const sendTest = verb({
  access: "alerts:manage",
  input: whichDestination,
  run: async (services: ConnectorServices, actor, { name }): Promise<Delivery> => {
    const claimed = await commitChange(services, actor, "settings", async ({ tx, at, audit }) => {
      const destinationId = (await requireDestination(tx, name)).id;
      const { id } = await tx.alertDelivery.create({
        data: {
          destinationId,
          type: TEST_TYPE,
          events: "[]",
          count: 0,
          createdAt: at,
          firstDueAt: at,
          dueAt: at,
        },
      });
      audit({ action: "alert.tested", subject: name });
      return (await claimDelivery(services, tx, { id })) as ClaimedDelivery;
    });
    return deliveryOf(services, await attemptDelivery(services, claimed), name);
  },
});

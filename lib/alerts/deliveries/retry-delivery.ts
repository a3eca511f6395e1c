import { z } from "zod";
import { commitChange } from "@/lib/access/commit-change";
import { verb } from "@/lib/access/verb";
import type { ConnectorServices } from "@/lib/connectors/services";
import type { Transaction } from "@/lib/platform/database/db";
import { Refusal } from "@/lib/platform/refusal";
import { attemptDelivery, claimDelivery } from "./attempt-delivery";
import { type Delivery, deliveryOf } from "./delivery";

async function whyNotClaimed(tx: Transaction, id: string): Promise<Refusal> {
  const row = await tx.alertDelivery.findUnique({ where: { id } });
  if (!row) return new Refusal(404, "No delivery has this id. Its destination may have been removed.");
  return row.status === "delivered"
    ? new Refusal(409, "This alert has been delivered, and is not sent twice.")
    : new Refusal(409, "This alert is being sent right now. Look again in a moment.");
}

export const retryDelivery = verb({
  access: "alerts:manage",
  input: z.strictObject({ id: z.guid("Use the id of a delivery.") }),
  run: async (services: ConnectorServices, actor, { id }): Promise<Delivery> => {
    const claimed = await commitChange(services, actor, "settings", async ({ tx, audit }) => {
      const row = await claimDelivery(services, tx, { id, status: { not: "delivered" } });
      if (!row) throw await whyNotClaimed(tx, id);
      audit({ action: "alert.retried", subject: row.destination.name, after: { delivery: id } });
      return row;
    });
    return deliveryOf(services, await attemptDelivery(services, claimed), claimed.destination.name);
  },
});

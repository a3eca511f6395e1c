import { z } from "zod";
import { commitChange } from "@/lib/access/commit-change";
import { verb } from "@/lib/access/verb";
import type { ConnectorServices } from "@/lib/connectors/services";
import type { Transaction } from "@/lib/platform/database/db";
import { rule } from "@/lib/platform/message";
import { Refusal } from "@/lib/platform/refusal";
import { attemptDelivery, claimDelivery } from "./attempt-delivery";
import { type Delivery, deliveryOf } from "./delivery";

async function whyNotClaimed(tx: Transaction, id: string): Promise<Refusal> {
  const row = await tx.alertDelivery.findUnique({ where: { id } });
  if (!row) return new Refusal(404, "delivery.not_found");
  return row.status === "delivered"
    ? new Refusal(409, "delivery.done")
    : new Refusal(409, "delivery.under_way");
}

export const retryDelivery = verb({
  access: "alerts:manage",
  input: z.strictObject({ id: z.guid(rule("delivery.bad_id")) }),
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

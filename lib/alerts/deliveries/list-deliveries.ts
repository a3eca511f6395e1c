import { z } from "zod";
import { verb } from "@/lib/access/verb";
import { DELIVERY_STATUSES } from "@/lib/alerts/alert-types";
import { pagingFields } from "@/lib/calls/list-calls";
import type { Platform } from "@/lib/platform/platform";
import { nameSchema } from "@/lib/platform/text";
import { deliveryOf } from "./delivery";

export const listDeliveries = verb({
  access: "alerts:manage",
  input: z.object({
    destination: nameSchema.optional(),
    status: z.enum(DELIVERY_STATUSES).optional(),
    ...pagingFields,
  }),
  run: async (platform: Platform, _actor, { destination, status, limit, cursor }) => {
    const rows = await platform.db.alertDelivery.findMany({
      where: { destination: { name: destination }, status, id: { lt: cursor } },
      include: { destination: { select: { name: true } } },
      orderBy: { id: "desc" },
      take: limit + 1,
    });
    const items = rows.slice(0, limit).map((row) => deliveryOf(platform, row, row.destination.name));
    return { items, next_cursor: rows.length > limit ? (items.at(-1)?.id ?? null) : null };
  },
});

import { setMaxListeners } from "node:events";
import type { ConnectorServices } from "@/lib/connectors/services";
import type { Prisma } from "@/lib/platform/database/db";
import { attemptDelivery, claimDelivery, notBusy } from "./attempt-delivery";
import { GIVE_UP_MS } from "./retry-schedule";

/** Cutting an attempt short may send it twice, so one that is under way gets a moment to finish. */
const GRACE_MS = 2_000;

/** Sends what is due. Each destination has a lane of its own, so one that hangs holds up no other. */
export class Courier {
  readonly #services: ConnectorServices;
  readonly #lanes = new Map<string, Promise<void>>();
  readonly #cutShort = new AbortController();
  #isStopping = false;

  constructor(services: ConnectorServices) {
    this.#services = services;
    // Every lane listens to it.
    setMaxListeners(0, this.#cutShort.signal);
  }

  /** Resolves once the sending has begun. */
  async dispatch(): Promise<void> {
    const { db, log } = this.#services;
    const due = await db.alertDelivery.groupBy({ by: ["destinationId"], where: this.#due() });
    for (const { destinationId } of due) {
      if (this.#lanes.has(destinationId)) continue;
      const lane = this.#drain(destinationId)
        .catch((error: unknown) => log.warn({ err: error }, "Sending alerts failed"))
        .finally(() => this.#lanes.delete(destinationId));
      this.#lanes.set(destinationId, lane);
    }
  }

  async stop(): Promise<void> {
    this.#isStopping = true;
    const timer = setTimeout(
      () => this.#cutShort.abort(new Error("Skillyard stopped before an answer came.")),
      GRACE_MS,
    );
    await Promise.all(this.#lanes.values());
    clearTimeout(timer);
  }

  #due(): Prisma.AlertDeliveryWhereInput {
    const now = this.#services.now();
    return {
      dueAt: { lte: now },
      createdAt: { gt: new Date(now.getTime() - GIVE_UP_MS) },
      destination: { enabled: true },
      ...notBusy(now),
    };
  }

  async #drain(destinationId: string): Promise<void> {
    const { db, now } = this.#services;
    while (!this.#isStopping) {
      const next = await db.alertDelivery.findFirst({
        where: { destinationId, ...this.#due() },
        orderBy: { id: "asc" },
        select: { id: true, attempts: true },
      });
      if (!next) return;
      const claimed = await claimDelivery(db, next, now());
      if (claimed) await attemptDelivery(this.#services, claimed, this.#cutShort.signal);
    }
  }
}

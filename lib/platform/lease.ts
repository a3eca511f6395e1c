import { randomUUID } from "node:crypto";
import type { Transaction } from "./database/db";
import { keepTrying } from "./keep-trying";
import type { Platform } from "./platform";
import { Refusal } from "./refusal";

/** How long a lease outlasts the last sign of life from its holder. */
export const LEASE_MS = 45_000;
const RENEW_AFTER_MS = LEASE_MS / 4;
/** The clock is looked at this often, since it may jump. */
const TICK_MS = 1_000;
const RELEASE_RETRY_MS = 500;

type Write<Result = unknown> = (tx: Transaction) => Promise<Result>;

export async function isLeased(db: Transaction, name: string, now: Date): Promise<boolean> {
  return (await db.lease.count({ where: { name, expiresAt: { gt: now } } })) > 0;
}

/** Whether anybody still holds it. One that has lapsed is ended first, so that its holder cannot come back. */
export async function isHeldOrRevoke({ db, now }: Platform, name: string): Promise<boolean> {
  await db.lease.deleteMany({ where: { name, expiresAt: { lte: now() } } });
  return (await db.lease.count({ where: { name } })) > 0;
}

/**
 * The right to one piece of work, among all replicas. It lapses when its holder falls silent, and another may then
 * take it. From then on the first can neither renew it, release it nor write under it.
 */
export class Lease {
  readonly #platform: Platform;
  readonly #own: { name: string; holder: string };
  readonly #lost = new AbortController();
  #renewedAt = 0;
  #stopRenewing: (() => Promise<void>) | undefined;

  /** Whoever is given `holder` can take the lease over, as from the replica that was asked to the one that works. */
  constructor(platform: Platform, name: string, holder: string = randomUUID()) {
    this.#platform = platform;
    this.#own = { name, holder };
  }

  /** Aborts once it is known to be another's. */
  get lost(): AbortSignal {
    return this.#lost.signal;
  }

  /** False while another holds it. It is not renewed before `hold`, so a transaction may still undo this. */
  async take(db: Transaction = this.#platform.db): Promise<boolean> {
    const { name, holder } = this.#own;
    const at = this.#platform.now();
    this.#renewedAt = at.getTime();
    const taken = await db.$executeRaw`
      INSERT INTO leases AS l (name, holder, expires_at) VALUES (${name}, ${holder}, ${new Date(at.getTime() + LEASE_MS)})
      ON CONFLICT (name) DO UPDATE SET holder = excluded.holder, expires_at = excluded.expires_at
      WHERE l.expires_at <= ${at} OR l.holder = excluded.holder`;
    return taken > 0;
  }

  /** Renews it until `release`. */
  hold(): void {
    const { background, now } = this.#platform;
    const renewIfDue = async (): Promise<number> => {
      const isDue = Math.abs(now().getTime() - this.#renewedAt) >= RENEW_AFTER_MS;
      if (isDue && !this.lost.aborted) await this.renew();
      return TICK_MS;
    };
    this.#stopRenewing ??= background.repeat("Renewing a lease", renewIfDue, TICK_MS);
  }

  /** Holds it while `work` runs, and then releases it. */
  async during<Result>(work: () => Promise<Result>): Promise<Result> {
    this.hold();
    try {
      return await work();
    } finally {
      await this.release();
    }
  }

  /** For a write that cannot go through `write`: make it, then ask this, and take it back on a no. */
  async isOwn(): Promise<boolean> {
    return (await this.#platform.db.lease.count({ where: this.#own })) > 0;
  }

  /** False if it is lost. */
  async renew(db: Transaction = this.#platform.db): Promise<boolean> {
    const at = this.#platform.now().getTime();
    const { count } = await db.lease.updateMany({
      where: this.#own,
      data: { expiresAt: new Date(at + LEASE_MS) },
    });
    if (count > 0) this.#renewedAt = at;
    else this.#lost.abort(new Refusal(409, "work.stalled"));
    return count > 0;
  }

  /** Throws if it is lost. Otherwise nobody can take it before `tx` has ended. */
  async fence(tx: Transaction): Promise<void> {
    if (!(await this.renew(tx))) throw this.lost.reason;
  }

  /** A transaction that commits only under this lease. */
  write<Result>(work: Write<Result>): Promise<Result> {
    return this.#platform.db.$transaction(async (tx) => {
      await this.fence(tx);
      return work(tx);
    });
  }

  /** Ends it as `tx` commits. False if it was no longer this holder's. */
  async end(tx: Transaction): Promise<boolean> {
    return (await tx.lease.deleteMany({ where: this.#own })).count > 0;
  }

  /**
   * Ends it together with a last write, or does neither if it is lost. It never throws, since the work is done:
   * while the database is away, it goes on trying in the background.
   */
  async release(lastWrite?: Write): Promise<void> {
    const { db, log } = this.#platform;
    const finish = async (tx: Transaction): Promise<void> => {
      if (await this.end(tx)) await lastWrite?.(tx);
    };
    const attempt = (): Promise<void> => (lastWrite ? db.$transaction(finish) : finish(db));
    await this.#stopRenewing?.();
    await attempt().catch((error: unknown) => {
      log.warn({ err: error, lease: this.#own.name }, "Cannot release a lease yet");
      void keepTrying(this.#platform, RELEASE_RETRY_MS, attempt);
    });
  }
}

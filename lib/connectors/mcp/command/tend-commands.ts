import type { Connections } from "@/lib/connectors/connections";
import type { Platform } from "@/lib/platform/platform";
import { DAY_MS } from "@/lib/platform/time-range";
import type { ProcessStatus } from "./status";

/** A live process's row is written again this often, so that an old one shows a replica which has gone. */
export const HEARTBEAT_MS = 30_000;
export const STATUS_KEPT_MS = DAY_MS;
const LOOK_EVERY_MS = 2_000;
const PRUNE_EVERY_MS = 3_600_000;

export function isLive({ state }: ProcessStatus): boolean {
  return state !== "stopped" && state !== "failed";
}

/**
 * Stops idle commands, and keeps the state and output of this replica's in the database, for the others to show.
 * While none runs it writes nothing. Returns the function that stops it.
 */
export function tendCommands(platform: Platform, connections: Connections): () => Promise<void> {
  const { db, vault, now, background, log } = platform;
  const { replica } = connections;
  const shared = new WeakMap<object, { text: string; at: number }>();
  let prunedAt = Number.NEGATIVE_INFINITY;

  const share = async (): Promise<void> => {
    for (const { name, open } of connections.all()) {
      const status = open?.client.process?.();
      if (!open || !status) continue;
      const [text, at, last] = [JSON.stringify(status), now(), shared.get(open)];
      if (last?.text === text && !(isLive(status) && at.getTime() - last.at >= HEARTBEAT_MS)) continue;
      // Another replica may have removed the connection.
      await db.$executeRaw`
        INSERT INTO command_states (connection_id, replica, sealed, at)
        SELECT id, ${replica}::uuid, ${vault.seal(status)}, ${at} FROM connections WHERE name = ${name}
        ON CONFLICT (connection_id, replica) DO UPDATE SET sealed = excluded.sealed, at = excluded.at`;
      shared.set(open, { text, at: at.getTime() });
    }
  };

  const prune = async (): Promise<void> => {
    const hasCommands = connections.all().some(({ open }) => open?.client.process);
    if (!hasCommands || now().getTime() - prunedAt < PRUNE_EVERY_MS) return;
    const where = { at: { lt: new Date(now().getTime() - STATUS_KEPT_MS) } };
    if (await db.commandState.count({ where })) await db.commandState.deleteMany({ where });
    prunedAt = now().getTime();
  };

  const stop = background.repeat("Tending MCP commands", async () => {
    connections.commands.stopIdle();
    await share();
    await prune();
    return LOOK_EVERY_MS;
  });
  return async () => {
    await stop();
    await share().catch((error: unknown) =>
      log.warn({ err: error }, "Storing the state of MCP commands failed"),
    );
  };
}

/** Node's for a socket, Postgres's for a server that is stopping, starting, full or read-only, and Prisma's. */
const CODES =
  /^(E(CONN(REFUSED|RESET)|PIPE|TIMEDOUT|HOSTUNREACH|NETUNREACH|NOTFOUND|AI_AGAIN)|08\w{3}|57P0[123]|53[123]00|25006|P100[128]|P1017|P202[48]|P2037)$/;

/** pg gives these no code. */
const MESSAGES =
  /^(Connection terminated|timeout exceeded when trying to connect)|is not queryable$|\.s\.PGSQL\./;

const ADAPTER_KINDS = ["DatabaseNotReachable", "ConnectionClosed", "SocketTimeout", "TooManyConnections"];

type Nested = {
  code?: unknown;
  message?: unknown;
  kind?: unknown;
  cause?: unknown;
  meta?: { driverAdapterError?: unknown };
};

/** Postgres's words and Node's. Prisma keeps the message, but not always the code. */
export function saysDiskFull(error: unknown): boolean {
  return error instanceof Error && /no space left on device|quota exceeded/i.test(error.message);
}

/** Whether an error says that the database is away, and not that something is wrong with a request or a query. */
export function isOutage(error: unknown, depth = 0): boolean {
  if (typeof error !== "object" || error === null || depth > 4) return false;
  const { code, message, kind, cause, meta } = error as Nested;
  if (CODES.test(String(code)) || MESSAGES.test(String(message)) || ADAPTER_KINDS.includes(String(kind)))
    return true;
  return isOutage(cause ?? meta?.driverAdapterError, depth + 1);
}

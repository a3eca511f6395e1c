import { type DestinationStream, type Logger, pino } from "pino";
import type { Config } from "./config";

const MAX_CAUSES = 5;

/** Libraries hang much else on their errors: a client with its password, a failing row, a request's body. */
function loggedError(error: unknown, causes = 0): unknown {
  if (!(error instanceof Error)) return { message: String(error) };
  const { name, message, stack, code, cause } = error as NodeJS.ErrnoException;
  const origin = cause === undefined || causes >= MAX_CAUSES ? undefined : loggedError(cause, causes + 1);
  return { type: name, message, code, stack, cause: origin };
}

/** JSON lines, on standard output unless told otherwise. Pino's own writer would retry a full disk for ever. */
export function createLogger(
  level: Config["logLevel"],
  destination: DestinationStream = process.stdout,
): Logger {
  return pino(
    {
      level,
      base: null,
      timestamp: pino.stdTimeFunctions.isoTime,
      formatters: { level: (label) => ({ level: label }) },
      serializers: { err: loggedError },
      redact: { paths: ["*.password", "*.authorization", "*.cookie"], remove: true },
    },
    destination,
  );
}

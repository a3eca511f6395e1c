import { type DestinationStream, type Logger, pino } from "pino";
import type { Config } from "./config";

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
      // pg hangs its client, password included, on the errors of idle connections.
      redact: { paths: ["err.client", "*.password", "*.authorization", "*.cookie"], remove: true },
    },
    destination,
  );
}

import type { ConnectionClient } from "@/lib/connectors/connector";
import type { Scrub } from "@/lib/platform/scrub";
import type { Work } from "./session";

/** The way to one MCP server, over HTTP or to a command. */
export type Link = Pick<ConnectionClient, "process" | "lastPrinted" | "close"> & {
  scrub: Scrub;
  use: <Result>(work: Work<Result>, signal: AbortSignal) => Promise<Result>;
  /** Gives what a test should warn of, though the server answers. */
  beforeTest?: () => Promise<string[]>;
};

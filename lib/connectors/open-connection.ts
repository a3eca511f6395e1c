import type { Scrub } from "@/lib/platform/scrub";
import type { Breaker } from "./breaker";
import type { ConnectionClient } from "./connector";
import type { ConnectionSettings } from "./kinds";

export type OpenConnection = {
  settings: ConnectionSettings;
  client: ConnectionClient;
  breaker: Breaker;
  scrub: Scrub;
};

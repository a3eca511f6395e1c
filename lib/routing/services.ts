import type { Keyring } from "@/lib/access/keyring";
import type { Platform } from "@/lib/platform/platform";
import type { Settings } from "@/lib/platform/settings";
import type { ActiveRollouts } from "./active-rollouts";
import type { Catalogue } from "./catalogue";
import type { SearchLog } from "./learning/search-log";
import type { SearchEngine } from "./search/search-engine";

export type RoutingServices = Platform & {
  fingerprintKey: Buffer;
  keyring: Keyring;
  settings: Settings;
  catalogue: Catalogue;
  rollouts: ActiveRollouts;
  searchLog: SearchLog;
  search: SearchEngine;
};

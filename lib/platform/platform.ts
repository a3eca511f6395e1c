import type { Pool } from "pg";
import type { Logger } from "pino";
import type { Background } from "./background";
import type { ChangeFeed } from "./change-feed";
import type { Config } from "./config";
import type { Db } from "./database/db";
import type { JobQueue, PeriodicJob } from "./jobs";
import type { Load } from "./load";
import type { Vault } from "./vault";

/** What every room stands on. The server builds it once. */
export type Platform = {
  config: Config;
  db: Db;
  /** The pool under `db`, for the few statements that are measurably faster without Prisma. */
  pool: Pool;
  vault: Vault;
  log: Logger;
  changes: ChangeFeed;
  load: Load;
  background: Background;
  periodicJobs: JobQueue<PeriodicJob>;
  isDatabaseAway: () => boolean;
  /** Why it is away, where the database is the embedded one. */
  isDiskFull: () => boolean;
  now: () => Date;
};

import { Keyring } from "@/lib/access/keyring";
import { Telemetry } from "@/lib/calls/telemetry/telemetry";
import { Connections } from "@/lib/connectors/connections";
import { Outbound } from "@/lib/connectors/outbound";
import { Spending } from "@/lib/connectors/spending/spending";
import { ChangeFeed } from "@/lib/platform/change-feed";
import type { Platform } from "@/lib/platform/platform";
import { Settings } from "@/lib/platform/settings";
import { NONE_MADE_UP } from "@/lib/releases/made-up/made-up-evidence";
import { recordPairs } from "@/lib/releases/record-pairs";
import { storeSamples } from "@/lib/releases/sampling/sample-store";
import { Sampler } from "@/lib/releases/sampling/sampler";
import type { ReleaseServices } from "@/lib/releases/services";
import { runJobs } from "@/lib/releases/shadow/run-jobs";
import { ActiveRollouts } from "@/lib/routing/active-rollouts";
import { Catalogue } from "@/lib/routing/catalogue";
import { NO_MODEL } from "@/lib/routing/embedding/model-setting";
import { SearchLog } from "@/lib/routing/learning/search-log";
import { SearchEngine } from "@/lib/routing/search/search-engine";

export type Stage = {
  services: ReleaseServices;
  /** Does what a server does in the background: stores searches and samples, learns, and runs the shadow runs and the gate. */
  catchUp: (stopping: AbortSignal) => Promise<void>;
  close: () => Promise<void>;
};

/**
 * A second set of services on the story's clock, like a replica that knows only the sample skills. The server's
 * own never see that clock. It has default settings and searches by words, so the story is the same everywhere.
 */
export async function openStage(real: ReleaseServices, now: () => Date): Promise<Stage> {
  const { db, pool, vault, log, load, background, isDatabaseAway, isDiskFull, periodicJobs } = real;
  const config = { ...real.config, embedding: { ...real.config.embedding, model: NO_MODEL } };
  const changes = new ChangeFeed(db, log);
  const platform: Platform = {
    config,
    db,
    pool,
    vault,
    log,
    changes,
    load,
    isDatabaseAway,
    isDiskFull,
    background,
    periodicJobs,
    now,
  };
  try {
    const settings = new Settings();
    const catalogue = await Catalogue.load(platform, { isSample: true });
    const rollouts = await ActiveRollouts.load(platform, { ofSample: true });
    const connections = await Connections.load(platform, real.confinement);
    const spending = new Spending(platform, connections);
    const sampler = new Sampler(platform, rollouts);
    const services: ReleaseServices = {
      ...real,
      ...platform,
      settings,
      catalogue,
      rollouts,
      connections,
      // The story's calls are not this server's traffic.
      telemetry: new Telemetry({ ...platform, log: log.child({}, { level: "silent" }) }),
      outbound: new Outbound(connections, spending),
      spending,
      observer: sampler,
      keyring: await Keyring.load(platform),
      searchLog: new SearchLog({ ...platform, catalogue, fingerprintKey: real.fingerprintKey }),
      search: await SearchEngine.start(platform, catalogue, settings),
    };
    const { search, searchLog, outbound } = services;
    search.listeners.add(searchLog.noteSearch);
    return {
      services,
      async catchUp(stopping): Promise<void> {
        await searchLog.storeSearches();
        // The first round only sets the latest calls aside.
        await searchLog.learn();
        await searchLog.learn();
        // The story's rollouts must stay as it tells them, also once the server's own gate takes them over.
        const madeUp = JSON.stringify(NONE_MADE_UP);
        const data = rollouts.all().map(({ row }) => ({ rolloutId: row.id, madeUp }));
        if (data.length > 0) await db.rolloutReplay.createMany({ data, skipDuplicates: true });
        const { samples, jobs, pairs } = sampler.takeHarvest();
        if (samples.length > 0) await storeSamples(services, samples);
        if (jobs.length > 0) await runJobs(services, jobs, stopping);
        await recordPairs(services, pairs);
      },
      async close(): Promise<void> {
        await changes.stop();
        await Promise.all([search.close(), outbound.close(), connections.close()]);
      },
    };
  } catch (error) {
    await changes.stop();
    throw error;
  }
}

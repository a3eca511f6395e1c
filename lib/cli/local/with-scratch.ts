import { mkdtemp, rm } from "node:fs/promises";
import { constants, tmpdir } from "node:os";
import { join } from "node:path";
import { type Actor, systemActor } from "@/lib/access/actor";
import { commitChange } from "@/lib/access/commit-change";
import { storeSkills } from "@/lib/authoring/store-skill";
import { createServices } from "@/lib/cli/create-services";
import { CommandError, EXIT } from "@/lib/cli/terminal/command-error";
import { saveConnection } from "@/lib/connectors/save-connection";
import { loadConfig } from "@/lib/platform/config";
import type { JsonObject } from "@/lib/platform/json";
import { openPlatform } from "@/lib/platform/open-platform";
import { isRefusal } from "@/lib/platform/refusal";
import type { RuntimeServices } from "@/lib/runtime/services";
import { installSampleCompany } from "@/lib/sample/install-sample-company";
import { pythonVariables } from "./install-locally";
import type { Library } from "./read-library";

const ACTOR = systemActor("skillyard");
const STOP_SIGNALS = ["SIGINT", "SIGTERM", "SIGHUP"] as const;

async function furnish(services: RuntimeServices, library: Library, connections: JsonObject): Promise<void> {
  await installSampleCompany(services);
  for (const [name, settings] of Object.entries(connections)) {
    await saveConnection(services, ACTOR, { name, settings }).catch((error: unknown) => {
      throw isRefusal(error)
        ? new CommandError(EXIT.usage, `The connection "${name}": ${error.message}`)
        : error;
    });
  }
  const saves = [...library.known.values()].map((document) => ({
    document,
    channel: "stable" as const,
    source: "api",
  }));
  await commitChange(services, ACTOR, "skills", (change) => storeSkills(change, saves));
}

/** Works on a Skillyard that has only these skills and connections, takes no port, and is erased afterwards. */
export async function withScratch<Result>(
  library: Library,
  connections: JsonObject,
  work: (services: RuntimeServices, actor: Actor) => Promise<Result>,
): Promise<Result> {
  let stoppedBy: (typeof STOP_SIGNALS)[number] | undefined;
  const stopped = new Promise<never>((_resolve, reject) => {
    for (const signal of STOP_SIGNALS) {
      process.on(signal, () => {
        stoppedBy ??= signal;
        reject(new Error("Stopped."));
      });
    }
  });
  stopped.catch(() => {});

  const dataDir = await mkdtemp(join(tmpdir(), "skillyard-run-"));
  const closers = [() => rm(dataDir, { recursive: true, force: true, maxRetries: 5 })];
  try {
    // No other variable is passed on, or a DATABASE_URL in the shell would get these skills published.
    const { OPENAI_API_KEY, OPENAI_BASE_URL, OPENAI_MODEL } = process.env;
    const config = loadConfig({
      ...{ OPENAI_API_KEY, OPENAI_BASE_URL, OPENAI_MODEL },
      ...pythonVariables(),
      SKILLYARD_DATA_DIR: dataDir,
      SKILLYARD_SKILLS_DIR: library.root,
      SKILLYARD_EMBEDDING_MODEL: "none",
      SKILLYARD_LOG_LEVEL: "silent",
    });
    const platform = await openPlatform(config);
    closers.unshift(platform.close);
    const services = await createServices(platform);
    closers.unshift(services.stop);
    await furnish(services, library, connections);
    return await (stoppedBy ? stopped : Promise.race([work(services, ACTOR), stopped]));
  } finally {
    for (const close of closers) await Promise.allSettled([close()]);
    if (stoppedBy) process.exit(128 + constants.signals[stoppedBy]);
  }
}

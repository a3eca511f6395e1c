import { basename } from "node:path";
import { setTimeout as sleep } from "node:timers/promises";
import { pathToFileURL } from "node:url";
import type { Client } from "@modelcontextprotocol/client";
import type { Voice } from "@/lib/connectors/mcp/explain-mcp-error";
import { newClient } from "@/lib/connectors/mcp/session";
import type { Box, Launch } from "@/lib/processes/box";
import type { Ending, Program } from "@/lib/processes/program";
import type { Journal } from "./journal";
import { BoxTransport } from "./transport";

export const GREETING_MS = 60_000;
const GOODBYE_MS = 2_000;
const ROOTS_MS = 150;
const KEEP_EVERY_MS = 3_600_000;

type Needs = {
  voice: Voice;
  journal: Journal;
  roots: string[];
  keep: () => void;
  /** Asks for the server's revision before it greets it. Many older servers exit or fall silent at that. */
  probes: boolean;
};

/** One life of a server's process, with the client that all calls share. */
export class Run {
  readonly client: Client;
  /** Once the process is gone, and what it answered has been read. */
  readonly ended: Promise<Ending>;
  readonly #program: Program;
  readonly #transport: BoxTransport;
  readonly #hasRoots: boolean;
  #ending: Ending | undefined;

  constructor(box: Box, launch: Launch, { voice, journal, roots, keep, probes }: Needs) {
    this.#program = box.start({ ...launch, limits: { output: Number.POSITIVE_INFINITY } });
    this.#transport = new BoxTransport(this.#program, voice.label, (line) => journal.add(line));
    // With an empty list, some servers forget the folders in their arguments.
    this.client = newClient(probes ? "auto" : "legacy", roots.length > 0 ? { roots: {} } : {});
    this.#hasRoots = roots.length > 0;
    if (this.#hasRoots) {
      this.client.setRequestHandler("roots/list", () => ({
        roots: roots.map((path) => ({ uri: pathToFileURL(path).href, name: basename(path) })),
      }));
    }
    const followed = journal.follow(this.#program.stderr);
    const keeping = setInterval(keep, KEEP_EVERY_MS).unref();
    this.ended = this.#program.ended.then(async (ending) => {
      this.#ending = ending;
      clearInterval(keeping);
      await Promise.race([
        Promise.all([followed, this.#transport.drained]),
        sleep(GOODBYE_MS, 0, { ref: false }),
      ]);
      await this.#transport.close();
      await box.close();
      return ending;
    });
  }

  /** Set as soon as the process is known to be gone. */
  get ending(): Ending | undefined {
    return this.#ending;
  }

  async greet(): Promise<void> {
    await this.client.connect(this.#transport, { timeout: GREETING_MS });
    // A server asks for its roots once it is greeted, and does not say when it has taken them in.
    if (this.#hasRoots) await sleep(ROOTS_MS);
  }

  /** Closing its input asks a server to leave. One that does not is killed. */
  async stop(): Promise<void> {
    this.#program.stdin.end();
    const kill = setTimeout(() => this.#program.stop(), GOODBYE_MS);
    await this.ended;
    clearTimeout(kill);
  }
}

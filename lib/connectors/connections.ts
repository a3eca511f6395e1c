import { randomUUID } from "node:crypto";
import { DEFAULT_TEAM, EVERY_TEAM, type Shareable } from "@/lib/access/teams/membership";
import { toFailure } from "@/lib/platform/failure";
import { sayAt } from "@/lib/platform/message";
import type { Platform } from "@/lib/platform/platform";
import { invalidInput } from "@/lib/platform/refusal";
import { scrubberFor } from "@/lib/platform/scrub";
import type { Confinement } from "@/lib/processes/confinement";
import type { Authoriser } from "./auth/authoriser";
import { Breaker } from "./breaker";
import { realRoot } from "./files/locate";
import { type ConnectionSettings, HIDDEN, kindOf } from "./kinds";
import type { Holder } from "./logins/holder";
import { Logins } from "./logins/logins";
import { asPersonal, type Personal } from "./logins/personal";
import { checkFolders } from "./mcp/command/check-folders";
import { Commands } from "./mcp/command/commands";
import { isCommand } from "./mcp/settings";
import { DEFAULT_MODEL_CONNECTION, modelFromEnvironment } from "./model/settings";
import { openClient } from "./open-client";
import type { OpenConnection } from "./open-connection";

export type KnownConnection = Shareable & {
  name: string;
  type: string;
  source: "stored" | "environment";
  /** Undefined when its settings were encrypted under another SKILLYARD_SECRET. */
  open: OpenConnection | undefined;
};

type Entry = KnownConnection & { sealed: string };

/** Every connection, decrypted and ready, with this replica's circuit breaker for each. */
export class Connections {
  /** Tells this replica's breakers from the others'. */
  readonly replica = randomUUID();
  readonly commands: Commands;
  readonly logins: Logins;
  readonly #platform: Platform;
  #known = new Map<string, Entry>();
  #retiring: Promise<void> = Promise.resolve();

  private constructor(platform: Platform, commands: Commands) {
    this.commands = commands;
    this.logins = new Logins(platform, ({ name, settings }, authoriser) =>
      this.open(name, settings, authoriser),
    );
    this.#platform = platform;
  }

  static async load(platform: Platform, confinement: Confinement): Promise<Connections> {
    const connections = new Connections(platform, new Commands(platform, confinement));
    await platform.changes.follow("connections", () => connections.#reload());
    return connections;
  }

  find(name: string): KnownConnection | undefined {
    return this.#known.get(name);
  }

  /** Undefined unless each user reaches it with a login of their own. */
  personal(name: string): Personal | undefined {
    return asPersonal(name, this.#known.get(name)?.open?.settings);
  }

  /** The connection as `holder` reaches it. Undefined if that takes a login which they lack. */
  async openFor(
    name: string,
    shared: OpenConnection,
    holder: Holder | undefined,
  ): Promise<OpenConnection | undefined> {
    const personal = asPersonal(name, shared.settings);
    return personal ? this.logins.openFor(personal, shared, holder) : shared;
  }

  all(): KnownConnection[] {
    return [...this.#known.values()];
  }

  /** A copy that has these connections too, lacks those of `without`, and follows no changes. Close only its `logins`. */
  supposing(added: KnownConnection[], without: string[]): Connections {
    const copy = new Connections(this.#platform, this.commands);
    copy.#known = new Map([...this.#known].filter(([name]) => !without.includes(name)));
    for (const each of added) copy.#known.set(each.name, { ...each, sealed: "" });
    return copy;
  }

  openBreakers(): { connection: string; openedAt: Date }[] {
    return this.all().flatMap(({ name, open }) => {
      const openedAt = open?.breaker.openedAt;
      return openedAt ? [{ connection: name, openedAt }] : [];
    });
  }

  /** For settings that are not saved yet too. The caller closes the client. */
  open(name: string, settings: ConnectionSettings, authoriser?: Authoriser): OpenConnection {
    const client = openClient(settings, {
      name,
      platform: this.#platform,
      commands: this.commands,
      authoriser,
    });
    return {
      settings,
      client,
      breaker: new Breaker(name, this.#platform.now, asPersonal(name, settings) !== undefined),
      scrub: client.scrub ?? scrubberFor(kindOf(settings).secrets(settings), HIDDEN),
    };
  }

  /** Refuses what the settings' schema cannot know to be wrong. It reaches no other host. */
  async check(settings: ConnectionSettings): Promise<void> {
    const problems = isCommand(settings) ? await checkFolders(this.#platform.config, settings) : [];
    if (problems.length > 0) throw invalidInput(problems);
    if (settings.type !== "files") return;
    await realRoot(this.#platform.config, settings.root).catch((error: unknown) => {
      throw invalidInput([sayAt("root", toFailure(error))]);
    });
  }

  async close(): Promise<void> {
    await Promise.allSettled([
      this.#retiring,
      this.logins.close(),
      ...this.all().map(({ open }) => open?.client.close()),
    ]);
  }

  async #reload(): Promise<void> {
    const { db, vault, config } = this.#platform;
    const rows = await db.connection.findMany({ orderBy: { name: "asc" } });
    const outdated = new Map(this.#known);
    const current = new Map<string, Entry>();
    const keep = (entry: Omit<Entry, "open">, read: () => ConnectionSettings | undefined): void => {
      const { name, sealed } = entry;
      const known = outdated.get(name);
      if (known?.sealed === sealed) {
        outdated.delete(name);
        current.set(name, { ...entry, open: known.open });
        return;
      }
      const settings = read();
      current.set(name, { ...entry, open: settings && this.open(name, settings) });
    };
    for (const { name, type, team, sharedWith, sealed } of rows) {
      keep({ name, type, team, sharedWith, source: "stored", sealed }, () => vault.open(sealed));
    }
    const model = modelFromEnvironment(config.openai);
    if (model && !current.has(DEFAULT_MODEL_CONNECTION)) {
      keep(
        {
          name: DEFAULT_MODEL_CONNECTION,
          type: model.type,
          team: DEFAULT_TEAM,
          sharedWith: [EVERY_TEAM],
          source: "environment",
          sealed: "",
        },
        () => model,
      );
    }
    this.#known = current;
    for (const { open } of outdated.values()) if (open) this.logins.retire(open);
    // Requests under way finish on the old client, so only a shutdown waits for this.
    const closing = [...outdated.values()].map(({ open }) => open?.client.close());
    this.#retiring = Promise.allSettled([this.#retiring, ...closing]).then(() => {});
  }
}

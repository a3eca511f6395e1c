import { randomUUID } from "node:crypto";
import type { KnownConnection } from "@/lib/connectors/connections";
import type { ConnectionSettings } from "@/lib/connectors/kinds";
import { Outbound } from "@/lib/connectors/outbound";
import { joinSettings } from "@/lib/repository/kinds/connections";
import type { RuntimeServices } from "@/lib/runtime/services";
import { definitionOf } from "@/lib/skills/read-document";
import type { Step } from "./planning";

export type Supposed = {
  /** As the apply would leave things. */
  after: RuntimeServices;
  /** The same once all that it stages has been published. */
  released: RuntimeServices;
  /** As `after`, but the connections that go are still there to be removed. */
  meanwhile: RuntimeServices;
  close: () => Promise<unknown>;
};

const isEmbedded = (settings?: ConnectionSettings): boolean =>
  settings?.type === "sql" && settings.embedded === true;

/** Services that have what the steps would bring, though nothing is stored. */
export function suppose(services: RuntimeServices, steps: Step[]): Supposed {
  const closers: (() => Promise<unknown>)[] = [];
  const added = steps.flatMap(({ kind, key: name, becomes }): KnownConnection[] => {
    if (kind !== "connection" || !becomes?.settings) return [];
    const settings = joinSettings(becomes.settings);
    // A new database is tried under another name, so that a refused apply leaves none behind.
    const isScratch = isEmbedded(settings) && !isEmbedded(services.connections.find(name)?.open?.settings);
    const open = services.connections.open(
      isScratch ? `${name}-test-${randomUUID().slice(0, 8)}` : name,
      settings,
    );
    closers.push(async () => {
      if (isScratch) await open.client.erase?.();
      await open.client.close();
    });
    const { team, shared_with } = becomes.settings.fields as { team: string; shared_with: string[] };
    return [{ name, type: settings.type, team, sharedWith: shared_with, source: "stored", open }];
  });
  const removed = steps.flatMap(({ kind, key, change }) =>
    kind === "connection" && change?.action === "remove" ? key : [],
  );
  const connections = services.connections.supposing(added, removed);
  const outbound = new Outbound(connections, services.spending);
  const catalogue = services.catalogue.supposing(steps.flatMap(({ becomes }) => becomes?.skill ?? []));
  const staged = steps.flatMap(({ becomes, save, change }) =>
    becomes?.skill && save?.channel === "staging"
      ? {
          ...becomes.skill,
          stable: { version: change?.version ?? "", definition: definitionOf(save.document) },
        }
      : [],
  );
  const after = { ...services, connections, outbound, catalogue };
  return {
    after,
    released: { ...after, catalogue: catalogue.supposing(staged) },
    meanwhile: { ...after, connections: services.connections.supposing(added, []) },
    close: () =>
      Promise.allSettled([outbound.close(), connections.logins.close(), ...closers.map((close) => close())]),
  };
}

import { countBy } from "es-toolkit/array";
import type { Actor } from "@/lib/access/actor";
import { can } from "@/lib/access/permissions";
import { markedSpecName } from "@/lib/formats/folder/agent-skills";
import type { ImportFile } from "@/lib/formats/import/entry";
import type { RuntimeServices } from "@/lib/runtime/services";
import { writeSettings } from "./files/write-settings";
import type { SettingsKind, Stored } from "./kinds/kind";
import { appliedFiles, type Managed } from "./managed";
import { whyNotRead } from "./why-not-read";

type Writer = {
  write: (name: string, managed: Managed | undefined) => Promise<ImportFile>;
  pathOf: (name: string, managed: Managed | undefined) => string;
};

/** Writes each of `all` as the file that `pull` would give this actor now. */
export function settingsWriter(
  services: RuntimeServices,
  actor: Actor,
  kind: SettingsKind,
  all: Map<string, Stored>,
): Writer {
  // Many disks do not tell letter cases apart.
  const uses = countBy([...all.keys()], (name) => `/${name.toLowerCase()}`);
  const stemOf = (name: string): string =>
    uses[`/${name.toLowerCase()}`] === 1 ? name : markedSpecName(name);
  const isTheirs = (managed: Managed | undefined): managed is Managed =>
    managed !== undefined && !whyNotRead(actor, kind.name, managed.key, managed.baseline.team);
  const pathOf: Writer["pathOf"] = (name, managed) =>
    isTheirs(managed) ? managed.path : `${kind.folder}/${stemOf(name)}.yaml`;
  const write: Writer["write"] = async (name, managed) => {
    const bytes = isTheirs(managed) ? (await appliedFiles(services, managed))?.get(managed.path) : undefined;
    return writeSettings(
      { kind, name, stored: all.get(name) as Stored },
      {
        path: pathOf(name, managed),
        applied: bytes,
        isManager: can(actor.role, kind.manages),
      },
    );
  };
  return { write, pathOf };
}

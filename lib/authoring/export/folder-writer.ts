import { omit } from "es-toolkit/object";
import type { ConnectorServices } from "@/lib/connectors/services";
import { placeFiles } from "@/lib/formats/export/place-files";
import { writeSkillFolder } from "@/lib/formats/export/write-skill-folder";
import type { ExportStamp } from "@/lib/formats/folder/export-stamp";
import type { FolderFiles } from "@/lib/formats/folder/read-contents";
import type { WithheldState } from "@/lib/formats/folder/read-state";
import { type JsonObject, sameJson } from "@/lib/platform/json";
import { outdatedPaths } from "@/lib/skills/code/pin-shared";
import type { SkillDefinition } from "@/lib/skills/document";
import type { SkillRow, VersionRow } from "@/lib/skills/find-skill";
import { storedDefinition } from "@/lib/skills/read-document";
import { SHARED_FILES } from "@/lib/skills/shared-files";
import { digestOf } from "@/lib/skills/store-version";
import { secretHider } from "./hide-secrets";

export type FolderWriter = (skill: SkillRow, row: VersionRow, folderName: string) => FolderFiles;

function withheldState({ state, stableId }: SkillRow): WithheldState | undefined {
  if (state !== "active") return state;
  return stableId ? undefined : "unpublished";
}

/** Writes versions of skills as the folders of an export. */
export function folderWriter({ connections, settings }: ConnectorServices): FolderWriter {
  const hide = secretHider(connections);
  const library = hide(settings.get(SHARED_FILES));
  const written = omit(library, Object.keys(placeFiles(library).inline));
  return (skill, row, folderName) => {
    const stored = storedDefinition(row);
    const definition = { ...(hide(stored as JsonObject) as SkillDefinition), name: stored.name };
    // A version whose files are not those of the export's `_shared` carries its own.
    const shared_files =
      outdatedPaths(definition, written).length > 0 ? (definition.shared_files ?? {}) : undefined;
    const access = {
      allowed_agents: skill.allowedAgents.toSorted(),
      allowed_roles: skill.allowedRoles.toSorted(),
    };
    const stamp: ExportStamp = {
      ...access,
      digest: digestOf(definition),
      unpublished: !skill.stableId || undefined,
      hides_secret: !sameJson(definition, stored) || undefined,
    };
    const document = { ...definition, shared_files, version: row.version, ...access };
    const ownership = { team: skill.team, shared_with: skill.sharedWith };
    return writeSkillFolder(document, { folderName, state: withheldState(skill), stamp, ownership });
  };
}

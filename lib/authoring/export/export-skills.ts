import { setImmediate as nextTurn } from "node:timers/promises";
import { chunk } from "es-toolkit/array";
import { z } from "zod";
import { teamFilter } from "@/lib/access/teams/team";
import { verb } from "@/lib/access/verb";
import { SHARED_PATH } from "@/lib/authoring/folder/scan-directory";
import { libraryFile, TAGS_FILE } from "@/lib/formats/export/library";
import { placeFiles } from "@/lib/formats/export/place-files";
import { writeZip } from "@/lib/formats/export/write-zip";
import type { ImportFile } from "@/lib/formats/import/entry";
import type { JsonObject } from "@/lib/platform/json";
import { commaList, nameSchema } from "@/lib/platform/text";
import type { RuntimeServices } from "@/lib/runtime/services";
import { CHANNELS } from "@/lib/skills/document";
import { storedDefinition } from "@/lib/skills/read-document";
import { SHARED_FILES } from "@/lib/skills/shared-files";
import { TAG_ALIASES } from "@/lib/skills/tags/dictionary";
import { type ChosenVersion, chooseVersions } from "./choose-versions";
import { folderWriter } from "./folder-writer";
import { gatherRest } from "./gather-rest";
import { secretHider } from "./hide-secrets";

/** A document may be 10 MB. */
const VERSIONS_A_QUERY = 20;

export const exportOptionsSchema = z.object({
  names: z
    .union([z.string().transform(commaList), z.array(z.string())])
    .pipe(z.array(nameSchema).min(1).max(1_000))
    .optional()
    .describe("Comma-separated. Left out, every skill of your teams but the samples."),
  team: teamFilter,
  channel: z
    .enum(CHANNELS)
    .optional()
    .describe(
      "Only one version of each skill, the nearest to this channel, and no archived skill unless it is named. Left out, the skills are exported whole.",
    ),
});

async function* filesOf(
  services: RuntimeServices,
  chosen: ChosenVersion[],
  { names, channel }: z.output<typeof exportOptionsSchema>,
): AsyncGenerator<ImportFile> {
  const hide = secretHider(services.connections);
  const { beside } = placeFiles(hide(services.settings.get(SHARED_FILES)));
  const folderOf = folderWriter(services);
  let usesShared = false;
  for (const batch of chunk(chosen, VERSIONS_A_QUERY)) {
    const rows = await services.db.skillVersion.findMany({
      where: { id: { in: batch.map(({ versionId }) => versionId) } },
    });
    for (const choice of batch) {
      const { skill, versionId, folderName } = choice;
      const row = rows.find(({ id }) => id === versionId);
      if (!row) continue;
      usesShared ||= storedDefinition(row).shared_files !== undefined || row.document.includes(SHARED_PATH);
      for (const [path, bytes] of folderOf(skill, row, folderName))
        yield { path: `${folderName}/${path}`, bytes };
      const rest = channel ? undefined : await gatherRest(services.db, choice);
      if (rest) yield libraryFile(`skills/${folderName}.json`, hide(rest as JsonObject));
      await nextTurn();
    }
  }
  for (const [path, bytes] of usesShared ? beside : []) yield { path: `${SHARED_PATH}/${path}`, bytes };
  const aliases = names || channel ? [] : services.settings.get(TAG_ALIASES);
  if (aliases.length > 0) yield libraryFile(TAGS_FILE, aliases.toSorted());
}

/** A zip with a folder for each skill, written as fast as it is taken. */
export const exportSkills = verb({
  access: "library:read",
  scope: { skill: "names" },
  input: exportOptionsSchema,
  run: async (services: RuntimeServices, actor, options) => {
    const chosen = await chooseVersions(services.db, actor, options);
    const stem = options.names?.length === 1 ? chosen[0]?.folderName : undefined;
    return {
      headers: {
        "content-type": "application/zip",
        "content-disposition": `attachment; filename="${stem ?? "skills"}.zip"`,
        "cache-control": "no-store",
      },
      content: writeZip(filesOf(services, chosen, options)),
    };
  },
});

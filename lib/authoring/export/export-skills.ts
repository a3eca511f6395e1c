import { setImmediate as nextTurn } from "node:timers/promises";
import { chunk } from "es-toolkit/array";
import { omit } from "es-toolkit/object";
import { z } from "zod";
import { verb } from "@/lib/access/verb";
import { SHARED_PATH } from "@/lib/authoring/folder/scan-directory";
import { placeFiles } from "@/lib/formats/export/place-files";
import { writeSkillFolder } from "@/lib/formats/export/write-skill-folder";
import { writeZip } from "@/lib/formats/export/write-zip";
import type { ImportFile } from "@/lib/formats/import/entry";
import type { JsonObject } from "@/lib/platform/json";
import { commaList, nameSchema } from "@/lib/platform/text";
import type { RuntimeServices } from "@/lib/runtime/services";
import { outdatedPaths } from "@/lib/skills/code/pin-shared";
import { CHANNELS, type SkillDefinition } from "@/lib/skills/document";
import { storedDefinition } from "@/lib/skills/read-document";
import { SHARED_FILES } from "@/lib/skills/shared-files";
import { type ChosenVersion, chooseVersions } from "./choose-versions";
import { secretHider } from "./hide-secrets";

/** A document may be 10 MB. */
const VERSIONS_A_QUERY = 20;

export const exportOptionsSchema = z.object({
  names: z
    .union([z.string().transform(commaList), z.array(z.string())])
    .pipe(z.array(nameSchema).min(1).max(1_000))
    .optional()
    .describe("Comma-separated. Left out, every skill that is neither archived nor a sample."),
  channel: z
    .enum(CHANNELS)
    .default("stable")
    .describe("A skill with no version there gives its nearest one, looking towards stable first."),
});

async function* filesOf(services: RuntimeServices, chosen: ChosenVersion[]): AsyncGenerator<ImportFile> {
  const hide = secretHider(services.connections);
  const library = hide(services.settings.get(SHARED_FILES));
  const { beside, inline } = placeFiles(library);
  const written = omit(library, Object.keys(inline));
  let usesShared = false;
  for (const batch of chunk(chosen, VERSIONS_A_QUERY)) {
    const rows = await services.db.skillVersion.findMany({
      where: { id: { in: batch.map(({ versionId }) => versionId) } },
    });
    for (const { versionId, folderName, state, ...access } of batch) {
      const row = rows.find(({ id }) => id === versionId);
      if (!row) continue;
      const stored = storedDefinition(row);
      usesShared ||= stored.shared_files !== undefined || row.document.includes(SHARED_PATH);
      const definition = hide(stored as JsonObject) as SkillDefinition;
      // A version whose files are not those of the export's `_shared` carries its own.
      const shared_files =
        outdatedPaths(definition, written).length > 0 ? (definition.shared_files ?? {}) : undefined;
      const document = { ...definition, shared_files, name: stored.name, version: row.version, ...access };
      for (const [path, bytes] of writeSkillFolder(document, { folderName, state }))
        yield { path: `${folderName}/${path}`, bytes };
      await nextTurn();
    }
  }
  for (const [path, bytes] of usesShared ? beside : []) yield { path: `${SHARED_PATH}/${path}`, bytes };
}

/** A zip with a folder for each skill, written as fast as it is taken. */
export const exportSkills = verb({
  access: "library:read",
  input: exportOptionsSchema,
  run: async (services: RuntimeServices, _actor, options) => {
    const chosen = await chooseVersions(services.db, options);
    const stem = options.names?.length === 1 ? chosen[0]?.folderName : undefined;
    return {
      headers: {
        "content-type": "application/zip",
        "content-disposition": `attachment; filename="${stem ?? "skills"}.zip"`,
        "cache-control": "no-store",
      },
      content: writeZip(filesOf(services, chosen)),
    };
  },
});

import { z } from "zod";
import { can } from "@/lib/access/permissions";
import { verb } from "@/lib/access/verb";
import { nameFolders } from "@/lib/formats/export/name-folders";
import type { RuntimeServices } from "@/lib/runtime/services";
import { SETTINGS_KINDS } from "./kinds/all";
import { managedOf, withRepository } from "./managed";
import { settingsWriter } from "./settings-writer";
import { whyNotRead } from "./why-not-read";

export const settingsExportSchema = z.object({
  files: z.array(z.object({ path: z.string(), base64: z.string() })),
  withheld: z
    .array(z.string())
    .describe("Folders and files that the sender may not read, other teams' skills among them."),
});

export type SettingsExport = z.output<typeof settingsExportSchema>;

/** A file for each agent, connection and alert's destination. Each secret is the name of a variable. */
export const exportSettings = verb({
  access: "library:read",
  scope: "sifted",
  input: z.object({}),
  run: async (services: RuntimeServices, actor): Promise<SettingsExport> => {
    const { files, withheld }: SettingsExport = { files: [], withheld: [] };
    for (const kind of Object.values(SETTINGS_KINDS)) {
      if (!can(actor.role, kind.reads)) {
        withheld.push(kind.folder);
        continue;
      }
      const all = await kind.all(services);
      const rows = await services.db.managedThing.findMany({ where: { kind: kind.name }, ...withRepository });
      const managed = new Map(rows.map((row) => [row.key, managedOf(row)]));
      const { write, pathOf } = settingsWriter(services, actor, kind, all);
      for (const [name, { isUnreadable, fields }] of all) {
        if (isUnreadable || whyNotRead(actor, kind.name, name, fields.team)) {
          withheld.push(pathOf(name, managed.get(name)));
          continue;
        }
        const { path, bytes } = await write(name, managed.get(name));
        // Two repositories may each have a file of one name.
        const free = files.some((each) => each.path === path)
          ? await write(name, undefined)
          : { path, bytes };
        files.push({ path: free.path, base64: Buffer.from(free.bytes).toString("base64") });
      }
    }
    const skills = await services.db.skill.findMany({ select: { name: true, team: true } });
    const folders = nameFolders(skills.map(({ name }) => name));
    for (const { name, team } of skills)
      if (whyNotRead(actor, "skill", name, team)) withheld.push(folders.get(name) as string);
    return { files, withheld };
  },
});

import { z } from "zod";
import { readFileParts } from "@/lib/api/read-file-parts";
import { type Route, route } from "@/lib/api/route";
import { importOptionsSchema, importSkills } from "@/lib/authoring/import/import-skills";
import { importReportSchema } from "@/lib/authoring/import/report";
import { MAX_IMPORT_BYTES } from "@/lib/formats/import/entry";

export const importRoutes: Route[] = [
  route({
    method: "post",
    path: "/import",
    summary: "Import skills from one file's bytes, or from the files of a multipart/form-data body",
    access: importSkills.access,
    query: importOptionsSchema,
    body: z.instanceof(Buffer),
    reads: "bytes",
    maxBytes: MAX_IMPORT_BYTES,
    returns: importReportSchema,
    run: async ({ services, sender, query, body, header }) => {
      const type = header("content-type") ?? "";
      const sent = /^multipart\/form-data/i.test(type)
        ? { files: await readFileParts(body, type) }
        : { bytes: body };
      return importSkills(services, sender, { ...query, ...sent });
    },
  }),
];

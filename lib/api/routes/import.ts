import { z } from "zod";
import { type Route, route } from "@/lib/api/route";
import { importOptionsSchema, importSkills } from "@/lib/authoring/import/import-skills";
import { importReportSchema } from "@/lib/authoring/import/report";
import { MAX_IMPORT_BYTES } from "@/lib/formats/import/entry";

export const importRoutes: Route[] = [
  route({
    method: "post",
    path: "/import",
    summary: "Import skills from a file",
    access: importSkills.access,
    query: importOptionsSchema,
    body: z.instanceof(Buffer),
    reads: "bytes",
    maxBytes: MAX_IMPORT_BYTES,
    returns: importReportSchema,
    run: ({ services, sender, query, body }) => importSkills(services, sender, { ...query, bytes: body }),
  }),
];

import { z } from "zod";
import { type Route, route } from "@/lib/api/route";
import { exportOptionsSchema, exportSkills } from "@/lib/authoring/export/export-skills";

export const libraryExportRoutes: Route[] = [
  route({
    method: "get",
    path: "/export",
    summary: "Export skills as a zip of folders",
    access: exportSkills.access,
    query: exportOptionsSchema,
    returns: z.undefined(),
    produces: "application/zip",
    run: async ({ services, sender, query, answer }) => {
      answer.download = await exportSkills(services, sender, query);
      return undefined;
    },
  }),
];

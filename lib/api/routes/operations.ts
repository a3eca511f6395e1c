import { Readable } from "node:stream";
import { z } from "zod";
import { downloadBackup } from "@/lib/access/download-backup";
import { type Route, route } from "@/lib/api/route";

export const operationRoutes: Route[] = [
  route({
    method: "get",
    path: "/metrics",
    summary: "Read this replica's metrics, in Prometheus's text format",
    access: "library:read",
    outlastsDatabase: true,
    returns: z.undefined(),
    produces: "text/plain",
    run: async ({ services, answer }) => {
      const { contentType, text } = await services.telemetry.metrics.scrape();
      answer.download = {
        headers: { "content-type": contentType },
        content: Readable.from([Buffer.from(text)]),
      };
      return undefined;
    },
  }),
  route({
    method: "get",
    path: "/backup",
    summary: "Download a backup of the whole database",
    access: downloadBackup.access,
    returns: z.undefined(),
    produces: "application/gzip",
    run: async ({ services, sender, answer }) => {
      answer.download = await downloadBackup(services, sender, {});
      return undefined;
    },
  }),
];

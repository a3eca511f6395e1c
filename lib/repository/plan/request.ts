import { z } from "zod";
import { cleanPath } from "@/lib/formats/import/tree";
import { rule } from "@/lib/platform/message";
import { plainText, storable } from "@/lib/platform/text";

export const MAX_THINGS = 2_000;
export const MAX_ANCESTORS = 200;

const isInside = (path: string): boolean =>
  path === storable(path) &&
  cleanPath(path) === path.normalize() &&
  !/^\/|(^|\/)(\.\.|\.git)(\/|$)|\p{Cc}/iu.test(path);

const pathSchema = z.string().max(1_000).refine(isInside, rule("repository.bad_path"));
const commitSchema = z.string().regex(/^([\da-f]{40}|[\da-f]{64})$/);
const fileSchema = z.strictObject({ path: pathSchema.min(1), base64: z.base64() });

export const sourceSchema = z.strictObject({
  name: plainText(500).min(1).describe("The same at every apply, as `github.com/acme/skills`."),
  is_local: z.boolean().default(false).describe("It has no lasting name, so another may take its place."),
  url: plainText(1_000).optional().describe("Of its pages. Only http and https are kept, and no login."),
  folder: pathSchema.default("").describe("The applied folder, from the top of the repository."),
  commit: commitSchema.optional(),
  committed_at: z.iso.datetime({ offset: true }).optional(),
  ancestors: z.array(commitSchema).max(MAX_ANCESTORS).default([]),
  uncommitted: z.boolean().default(false).describe("The files differ from the commit's."),
});

export const requestSchema = z.strictObject({
  repository: sourceSchema,
  folders: z
    .array(z.strictObject({ path: pathSchema.min(1), files: z.array(fileSchema) }))
    .max(MAX_THINGS)
    .default([])
    .describe("Each skill's folder, and `_shared`."),
  other_folders: z.array(z.string()).max(MAX_THINGS).default([]).describe("Those that hold no skill."),
  settings: z
    .array(fileSchema)
    .max(MAX_THINGS)
    .default([])
    .describe("Those of `_agents`, `_connections` and `_alerts`."),
  pulled: z
    .record(z.string(), z.string().max(100))
    .default({})
    .describe("The SHA-256 of files as `pull` wrote them, by path."),
  variables: z
    .record(z.string(), z.string().max(16_000))
    .default({})
    .describe("The secrets that the files name."),
  stage: z.boolean().default(false).describe("New versions go to staging."),
  prune: z.boolean().default(false).describe("Removes what this repository manages and no longer holds."),
  force: z.boolean().default(false).describe("Replaces edits that were made on the server."),
});

export type Source = z.output<typeof sourceSchema>;
export type PlanRequest = z.output<typeof requestSchema>;

export function repositoryId({ name, folder }: Source): string {
  return JSON.stringify([name, folder]);
}

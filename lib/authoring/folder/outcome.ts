import { z } from "zod";

export const OUTCOMES = [
  "broken",
  "refused",
  "failing",
  "duplicate",
  "older",
  "held",
  "needs_admin",
  "installing",
  "waiting",
  "superseded",
  "published",
] as const;

export type Outcome = (typeof OUTCOMES)[number];

/** These can change while the files stay the same. */
export const UNSETTLED: Outcome[] = ["refused", "failing", "held", "needs_admin", "installing", "waiting"];

/** These stay until a person acts. A skill that only waits for a connection is no fault. */
export const NEEDS_ATTENTION: Outcome[] = [
  "broken",
  "refused",
  "failing",
  "duplicate",
  "older",
  "held",
  "needs_admin",
];

export const folderSchema = z.object({
  path: z.string().describe("From the skills folder."),
  skill: z.string().nullable(),
  version: z.string().nullable().describe("The last version that this folder brought."),
  outcome: z.enum(OUTCOMES),
  messages: z.array(z.string()),
  read_at: z.string(),
});

export type FolderStatus = z.output<typeof folderSchema>;

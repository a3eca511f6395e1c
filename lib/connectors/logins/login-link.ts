import { z } from "zod";

export const loginLinkSchema = z.object({
  connection: z.string(),
  url: z.string().describe("For this user's browser alone."),
  expires_at: z.string().optional(),
});

export type LoginLink = z.output<typeof loginLinkSchema>;

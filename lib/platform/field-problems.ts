import { z } from "zod";
import type { Code } from "./message";

export const messageFields = {
  code: z.string().describe("Names the cause. It stays when the words change.") as unknown as z.ZodType<Code>,
  message: z.string(),
};

export const fieldProblemsSchema = z.array(
  z.object({
    path: z.string(),
    ...messageFields,
    line: z.int().optional().describe("In a file of code, from 1."),
    column: z.int().optional(),
  }),
);

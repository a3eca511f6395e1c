import { z } from "zod";
import { messageFields } from "./message";

export const fieldProblemsSchema = z.array(
  z.object({
    path: z.string(),
    ...messageFields,
    line: z.int().optional().describe("In a file of code, from 1."),
    column: z.int().optional(),
  }),
);

import { z } from "zod";
import { messageFields } from "./message";

export const fieldProblemsSchema = z.array(
  z.object({ path: z.string(), code: messageFields.code.optional(), message: z.string() }),
);

import { z } from "zod";

export const fieldProblemsSchema = z.array(z.object({ path: z.string(), message: z.string() }));

import { z } from "zod";
import type { Setting } from "@/lib/platform/settings";

/** The text of `skills/_shared` by path. New versions take their files from it. No run reads it. */
export const SHARED_FILES: Setting<Record<string, string>> = {
  key: "shared_files",
  schema: z.record(z.string(), z.string()).default({}),
};

/** Those that came by import, which outlast a reload of the skills folder. */
export const IMPORTED_SHARED_FILES: Setting<Record<string, string>> = {
  ...SHARED_FILES,
  key: "imported_shared_files",
};

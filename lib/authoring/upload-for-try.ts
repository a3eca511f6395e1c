import { z } from "zod";
import { verb } from "@/lib/access/verb";
import { type ArtifactSummary, MAX_ARTIFACT_BYTES, storeArtifact } from "@/lib/calls/artifacts/artifacts";
import { rule } from "@/lib/platform/message";
import { plainText } from "@/lib/platform/text";
import { consoleCaller } from "@/lib/runtime/console-caller";
import type { RuntimeServices } from "@/lib/runtime/services";

/** Stores a file that only this actor's own tries can read. */
export const uploadForTry = verb({
  access: "skills:run",
  scope: "own",
  input: z.object({
    filename: plainText(255).default("upload"),
    media_type: plainText(255).optional(),
    bytes: z
      .instanceof(Buffer)
      .refine(({ length }) => length > 0, rule("upload.empty"))
      .refine(
        ({ length }) => length <= MAX_ARTIFACT_BYTES,
        rule("upload.file_too_large", { max: MAX_ARTIFACT_BYTES / 1e6 }),
      ),
  }),
  run: (services: RuntimeServices, actor, { filename, media_type, bytes }): Promise<ArtifactSummary> =>
    storeArtifact(services, consoleCaller(services, actor), {
      name: filename,
      mediaType: media_type || "application/octet-stream",
      bytes,
    }),
});

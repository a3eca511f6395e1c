import { verb } from "@/lib/access/verb";
import { uploadForTry } from "@/lib/authoring/upload-for-try";
import { type ArtifactSummary, storeArtifact } from "@/lib/calls/artifacts/artifacts";
import type { RuntimeServices } from "@/lib/runtime/services";
import { conversationIdSchema, readConversation } from "./conversation-store";
import { paneCaller } from "./find-turn";

/** Stores a file that the conversation's agent can read, for this actor. */
export const uploadForPlayground = verb({
  access: "skills:run",
  scope: "own",
  input: uploadForTry.input.extend({ id: conversationIdSchema }),
  run: async (
    services: RuntimeServices,
    actor,
    { id, filename, media_type, bytes },
  ): Promise<ArtifactSummary> => {
    const { conversation } = await readConversation(services, actor, id);
    const caller = paneCaller(services, actor, conversation, { pane: 0 });
    const mediaType = media_type || "application/octet-stream";
    return storeArtifact(services, caller, { name: filename, mediaType, bytes });
  },
});

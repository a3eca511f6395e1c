import { resultOf } from "@/app/_server/action-result";
import { streamLines } from "@/app/_server/stream-lines";
import type { StreamLine } from "@/components/playground/play-stream";
import type { Play } from "@/lib/playground/watcher";

/** Answers with the work's events as they happen, and stops the work when the client leaves. */
export function streamPlay(play: Play, clientGone: AbortSignal): Response {
  return streamLines<StreamLine>(clientGone, async (tell, signal) => {
    const result = await resultOf(() => play({ signal, tell }));
    if (result.ok) tell({ type: "conversation", conversation: result.value });
    tell({ type: "end", failure: result.ok ? undefined : result });
  });
}

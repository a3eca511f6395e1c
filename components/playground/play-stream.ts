import type { ActionFailure } from "@/components/ui/action-result";
import { UNREACHABLE } from "@/components/ui/use-action";
import type { InputOf } from "@/lib/access/verb";
import type { resumeTurn } from "@/lib/playground/resume-turn";
import type { sendMessage } from "@/lib/playground/send-message";
import type { PlaygroundEvent } from "@/lib/playground/watcher";

export type StreamRequest = { send: InputOf<typeof sendMessage> } | { resume: InputOf<typeof resumeTurn> };

/** The stream is lines of JSON. Its last says how it went, so one that is cut off can be told. */
export type StreamLine = PlaygroundEvent | { type: "end"; failure?: ActionFailure };

async function* linesOf(body: NonNullable<Response["body"]>): AsyncGenerator<StreamLine> {
  const reader = body.pipeThrough(new TextDecoderStream()).getReader();
  let unfinished = "";
  for (let read = await reader.read(); !read.done; read = await reader.read()) {
    const lines = read.value.split("\n");
    lines[0] = unfinished + lines[0];
    unfinished = lines.pop() ?? "";
    for (const line of lines) if (line) yield JSON.parse(line);
  }
}

/** Resolves with what went wrong, if anything did. A stop is no failure. */
export async function playStream(
  request: StreamRequest,
  signal: AbortSignal,
  onEvent: (event: PlaygroundEvent) => void,
): Promise<ActionFailure | undefined> {
  let failure: ActionFailure | undefined = UNREACHABLE;
  try {
    const response = await fetch("/playground/stream", {
      method: "POST",
      body: JSON.stringify(request),
      signal,
    });
    if (!response.ok || !response.body) return { ...UNREACHABLE, ...(await response.json()) };
    for await (const line of linesOf(response.body)) {
      if (line.type === "end") failure = line.failure;
      else onEvent(line);
    }
    return failure;
  } catch {
    return signal.aborted ? undefined : failure;
  }
}

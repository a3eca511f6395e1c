import type { Failure } from "@/lib/platform/failure";
import type { JsonObject } from "@/lib/platform/json";
import type { Frame, Run } from "@/lib/runtime/frame";
import { hasServersSchema } from "@/lib/skills/servers-schema";
import { runKind } from "@/lib/skills/steps/actions";
import { noteInlineFiles } from "./inline-files";
import { presentResult, type Result } from "./present-result";

/** An error has no value for its media to follow, so they pass only where the skill's author leaves nothing out. */
export function noteFailedWith(
  { frame, definition, depth }: Run,
  failure: unknown,
  blocks: JsonObject[],
): void {
  const isFiltered = definition.output_schema && !hasServersSchema(definition);
  if (depth > 0 || isFiltered || definition.result !== undefined || runKind(definition) === "code") return;
  const media = blocks.filter(({ type }) => type !== "text");
  if (media.length === 0) return;
  noteInlineFiles(frame, media);
  frame.failedWith ??= new Map();
  frame.failedWith.set(failure, media);
}

/** Such as a screenshot of what went wrong. The failure is told even if they cannot be kept. */
export async function failureMedia(
  frame: Frame,
  skill: string,
  failure: Failure,
): Promise<Omit<Result, "output">> {
  const list = frame.failedWith?.get(failure);
  if (!list) return {};
  try {
    const { beside, told } = await presentResult(frame, skill, null, [
      { at: [], value: null, blocks: { list, inOutput: false } },
    ]);
    return { beside, told };
  } catch (error) {
    frame.services.log.warn({ err: error, call_id: frame.callId }, "Cannot keep the media of a tool's error");
    return {};
  }
}

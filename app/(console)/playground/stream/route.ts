import { resultOf } from "@/app/_server/action-result";
import { checkOrigin } from "@/app/_server/check-origin";
import { perform } from "@/app/_server/perform";
import type { StreamRequest } from "@/components/playground/play-stream";
import type { ActionResult } from "@/components/ui/action-result";
import { isJsonObject } from "@/lib/platform/json";
import { Refusal } from "@/lib/platform/refusal";
import { resumeTurn } from "@/lib/playground/resume-turn";
import { sendMessage } from "@/lib/playground/send-message";
import type { Play } from "@/lib/playground/watcher";
import { streamPlay } from "./stream-play";

const MAX_BODY_BYTES = 1_000_000;

async function readRequest(request: Request): Promise<StreamRequest> {
  await checkOrigin(request, "/api/v1/playground");
  if (Number(request.headers.get("content-length") ?? Number.POSITIVE_INFINITY) > MAX_BODY_BYTES) {
    throw new Refusal(413, "playground.message_too_long");
  }
  const body = await request.json().catch(() => undefined);
  if (!isJsonObject(body)) throw new Refusal(400, "input.not_object");
  return body as StreamRequest;
}

function allow(asked: StreamRequest): Promise<ActionResult<Play>> {
  return "resume" in asked ? perform(resumeTurn, asked.resume) : perform(sendMessage, asked.send);
}

export async function POST(request: Request): Promise<Response> {
  const read = await resultOf(() => readRequest(request));
  const allowed = read.ok ? await allow(read.value) : read;
  return allowed.ok
    ? streamPlay(allowed.value, request.signal)
    : Response.json(allowed, { status: allowed.status });
}

import { Readable } from "node:stream";
import type { Download } from "@/lib/api/problem";
import { resultOf } from "./action-result";

/** Streams a file, or answers with the refusal as plain text. */
export async function downloadResponse(prepare: () => Promise<Download>): Promise<Response> {
  const result = await resultOf(prepare);
  if (!result.ok) return new Response(result.message, { status: result.status });
  const { headers, content } = result.value;
  return new Response(Readable.toWeb(Readable.from(content, { objectMode: false })) as ReadableStream, {
    headers,
  });
}

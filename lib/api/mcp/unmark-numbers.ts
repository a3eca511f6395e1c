import { NUMBER_MARK, unmark } from "@/lib/platform/exact-json";

/** Long numbers pass the SDK as marked text, since it would write them in quotes. It writes each event whole. */
export async function unmarkNumbers(response: Response): Promise<Response> {
  if (!response.body) return response;
  if (!response.headers.get("content-type")?.includes("event-stream"))
    return new Response(unmark(await response.text()), response);
  const unmarking = new TransformStream<Uint8Array, Uint8Array>({
    transform(chunk, stream): void {
      const bytes = Buffer.from(chunk.buffer, chunk.byteOffset, chunk.byteLength);
      stream.enqueue(bytes.includes(NUMBER_MARK) ? Buffer.from(unmark(bytes.toString())) : chunk);
    },
  });
  return new Response(response.body.pipeThrough(unmarking), response);
}

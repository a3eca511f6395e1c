/** Proxies drop a connection that is silent for a minute, and the work may be silent for longer. */
const HEARTBEAT_MS = 15_000;

const HEADERS = {
  "content-type": "application/x-ndjson",
  // Compression, here or in a proxy, would hold the text back.
  "cache-control": "no-store, no-transform",
  "x-accel-buffering": "no",
};

type Work<Line> = (tell: (line: Line) => void, signal: AbortSignal) => Promise<void>;

/** Answers with lines of JSON as the work tells them. Its signal aborts when the client leaves. */
export function streamLines<Line>(clientGone: AbortSignal, work: Work<Line>): Response {
  const cancelled = new AbortController();
  const signal = AbortSignal.any([clientGone, cancelled.signal]);
  const body = new ReadableStream<Uint8Array>({
    async start(controller): Promise<void> {
      const write = (text: string): void => {
        if (!signal.aborted) controller.enqueue(Buffer.from(`${text}\n`));
      };
      const heartbeat = setInterval(write, HEARTBEAT_MS, "");
      await work((line) => write(JSON.stringify(line)), signal).finally(() => clearInterval(heartbeat));
      if (!cancelled.signal.aborted) controller.close();
    },
    cancel: () => cancelled.abort(),
  });
  return new Response(body, { headers: HEADERS });
}

import type { Readable } from "node:stream";
import { setTimeout as sleep } from "node:timers/promises";

const NEWLINE = 10;
const EDGE_BYTES = 4_096;
const LINES_AT_ONCE = 500;
const REST_MS = 10;

/** Of a line that was too long, `text` is the start and `cut` has the end and the reason. */
export type Line = { text: string; cut?: { end: string; why: unknown } };

/** `add` throws where a line is too long. */
export type Meter = { add: (bytes: number) => void; reset: () => void };

/** A stream's lines, until it ends or breaks. One that is too long is skipped, and never held. */
export async function* eachLine(stream: Readable, meter: Meter): AsyncGenerator<Line> {
  let parts: Buffer[] = [];
  let count = 0;
  let cut: { end: Buffer; why: unknown } | undefined;
  const add = (part: Buffer): void => {
    if (!cut) {
      parts.push(part);
      try {
        meter.add(part.length);
      } catch (why) {
        const whole = Buffer.concat(parts);
        parts = [Buffer.from(whole.subarray(0, EDGE_BYTES))];
        cut = { end: whole.subarray(-EDGE_BYTES), why };
        meter.reset();
      }
    } else cut.end = Buffer.concat([cut.end, part]).subarray(-EDGE_BYTES);
  };
  const take = (): Line => {
    const line = { text: Buffer.concat(parts).toString(), cut: cut && { ...cut, end: cut.end.toString() } };
    [parts, cut] = [[], undefined];
    meter.reset();
    return line;
  };
  try {
    for await (const chunk of stream as AsyncIterable<Buffer>) {
      let from = 0;
      for (let end = chunk.indexOf(NEWLINE); end >= 0; end = chunk.indexOf(NEWLINE, from)) {
        add(chunk.subarray(from, end));
        from = end + 1;
        yield take();
        // A program that prints without end must not take the server's time.
        if (++count % LINES_AT_ONCE === 0) await sleep(REST_MS);
      }
      if (from < chunk.length) add(chunk.subarray(from));
    }
  } catch {
    // Closing a box destroys its streams.
  }
  if (parts.length > 0) yield take();
}

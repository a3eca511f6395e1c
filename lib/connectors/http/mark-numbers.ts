import { markLongNumbers } from "@/lib/platform/exact-json";

const EVENT_END = /\n\r?\n|\r\r/;

/**
 * For an answer that a client library will parse. In each event that matches `wanted`, or in a whole body that does,
 * long numbers become marked text, which the library cannot round.
 */
export function markNumbers(
  contentType: string | null,
  wanted: RegExp,
): TransformStream<Uint8Array, Uint8Array> {
  const hasEvents = /event-stream/i.test(contentType ?? "");
  const [decoder, encoder] = [new TextDecoder(), new TextEncoder()];
  const mark = (text: string): string => {
    if (!wanted.test(text)) return text;
    return hasEvents ? text.replace(/^data:[^\r\n]*/gm, markLongNumbers) : markLongNumbers(text);
  };
  let held = "";
  let tail = "";
  return new TransformStream({
    transform(chunk, stream): void {
      const added = decoder.decode(chunk, { stream: true });
      // Searching all that is held, for each chunk, would take quadratic time.
      const endsEvent = hasEvents && EVENT_END.test(tail + added);
      tail = (tail + added).slice(-2);
      held += added;
      if (!endsEvent) return;
      const events = held.split(/(?<=\n\r?\n|\r\r)/);
      held = EVENT_END.test(events.at(-1) ?? "") ? "" : (events.pop() ?? "");
      stream.enqueue(encoder.encode(events.map(mark).join("")));
    },
    flush: (stream) => stream.enqueue(encoder.encode(mark(held + decoder.decode()))),
  });
}

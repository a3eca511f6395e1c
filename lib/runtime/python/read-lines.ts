import type { Readable } from "node:stream";

const NEWLINE = 10;

/** Splits a stream at line ends. `onLong` hears of a line that outgrows `maxBytes`, and the rest of it is dropped. */
export function readLines(
  stream: Readable,
  maxBytes: number,
  onLine: (line: string) => void,
  onLong: (start: string) => void,
): void {
  let parts: Buffer[] = [];
  let length = 0;
  const take = (part: Buffer, isLast: boolean): void => {
    if (length <= maxBytes) {
      parts.push(part);
      length += part.length;
      if (length > maxBytes) onLong(Buffer.concat(parts, maxBytes).toString());
      else if (isLast) onLine(Buffer.concat(parts).toString());
    }
    if (isLast) [parts, length] = [[], 0];
  };
  stream.on("data", (chunk: Buffer) => {
    let start = 0;
    for (let end = chunk.indexOf(NEWLINE); end >= 0; end = chunk.indexOf(NEWLINE, start)) {
      take(chunk.subarray(start, end), true);
      start = end + 1;
    }
    if (start < chunk.length) take(chunk.subarray(start), false);
  });
  stream.on("end", () => length > 0 && take(Buffer.alloc(0), true));
}

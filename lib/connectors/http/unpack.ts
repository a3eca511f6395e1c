import { promisify } from "node:util";
import { brotliDecompress, unzip } from "node:zlib";
import { Failure } from "@/lib/platform/failure";
import { codeOf } from "@/lib/platform/startup-error";
import { MAX_RESPONSE_BYTES } from "./answer-meter";

const UNPACKERS = new Map([
  ["gzip", promisify(unzip)],
  ["x-gzip", promisify(unzip)],
  ["deflate", promisify(unzip)],
  ["br", promisify(brotliDecompress)],
]);

/** Any other word there, such as `utf-8` or `identity`, does not mean that the bytes are packed. */
const PACKED = /\b(gzip|deflate|br|zstd|compress|dc[bz])\b/i;

/** Skillyard asks for no compression, but a connection's headers may, and some services compress regardless. */
export async function unpack(bytes: Buffer, encoding: string, label: string): Promise<Buffer> {
  const unpacker = UNPACKERS.get(encoding.toLowerCase());
  if (bytes.length === 0 || !PACKED.test(encoding)) return bytes;
  if (!unpacker) throw new Failure("upstream", "http.unknown_encoding", { label });
  return unpacker(bytes, { maxOutputLength: MAX_RESPONSE_BYTES }).catch((error: unknown) => {
    throw codeOf(error) === "ERR_BUFFER_TOO_LARGE"
      ? new Failure("limit", "service.too_large", { label, max: MAX_RESPONSE_BYTES / 1e6 })
      : new Failure("upstream", "http.bad_encoding", { label, encoding });
  });
}

import { promisify } from "node:util";
import { brotliDecompress, unzip } from "node:zlib";
import { Failure } from "@/lib/platform/failure";
import { codeOf } from "@/lib/platform/startup-error";
import { MAX_RESPONSE_BYTES } from "./answer-meter";

const UNPACKERS = new Map([
  ["gzip", promisify(unzip)],
  ["deflate", promisify(unzip)],
  ["br", promisify(brotliDecompress)],
]);

/** Skillyard asks for no compression, but a connection's headers may, and some services compress regardless. */
export async function unpack(bytes: Buffer, encoding: string, label: string): Promise<Buffer> {
  const unpacker = UNPACKERS.get(encoding.toLowerCase());
  if (!unpacker || bytes.length === 0) return bytes;
  return unpacker(bytes, { maxOutputLength: MAX_RESPONSE_BYTES }).catch((error: unknown) => {
    throw codeOf(error) === "ERR_BUFFER_TOO_LARGE"
      ? new Failure("limit", `${label} sent more than ${MAX_RESPONSE_BYTES / 1e6} MB.`)
      : new Failure("upstream", `${label} answered with a body that is not the ${encoding} it claims to be.`);
  });
}

import { isUtf8 } from "node:buffer";
import { createHash } from "node:crypto";
import { deflateSync } from "node:zlib";
import { formatPatch, structuredPatch } from "diff";
import type { FolderFiles } from "@/lib/formats/folder/read-contents";

const BASE_85 = "0123456789ABCDEFGHIJKLMNOPQRSTUVWXYZabcdefghijklmnopqrstuvwxyz!#$%&()*+-;<=>?@^_`{|}~";
const BYTES_A_LINE = 52;
/** Past this many changed lines, finding the fewest would hold up the server. */
const MAX_EDITS = 2_000;

const isText = (bytes: Buffer): boolean => isUtf8(bytes) && !bytes.includes(0);

function blobId(bytes: Buffer | undefined): string {
  return bytes
    ? createHash("sha1").update(`blob ${bytes.length}\0`).update(bytes).digest("hex")
    : "0".repeat(40);
}

/** Git's form for a whole file: deflated, in base 85, each line led by a letter for its length. */
function literal(bytes: Buffer): string {
  const packed = deflateSync(bytes);
  let text = `literal ${bytes.length}\n`;
  for (let start = 0; start < packed.length; start += BYTES_A_LINE) {
    const part = packed.subarray(start, start + BYTES_A_LINE);
    const padded = Buffer.concat([part], Math.ceil(part.length / 4) * 4);
    text += BASE_85[9 + part.length];
    for (let at = 0; at < padded.length; at += 4)
      for (const power of [4, 3, 2, 1, 0])
        text += BASE_85[Math.floor(padded.readUInt32BE(at) / 85 ** power) % 85];
    text += "\n";
  }
  return `${text}\n`;
}

function patchFile(path: string, before: Buffer | undefined, after: Buffer | undefined): string {
  const [oldFileName, newFileName] = [before ? `a/${path}` : "/dev/null", after ? `b/${path}` : "/dev/null"];
  const [old, next] = [before ?? Buffer.alloc(0), after ?? Buffer.alloc(0)];
  const options = { context: 3, maxEditLength: MAX_EDITS };
  const lines =
    isText(old) && isText(next)
      ? structuredPatch(
          oldFileName,
          newFileName,
          old.toString(),
          next.toString(),
          undefined,
          undefined,
          options,
        )
      : undefined;
  const names = { oldFileName, newFileName, oldHeader: undefined, newHeader: undefined };
  const text = formatPatch({
    ...names,
    hunks: lines?.hunks ?? [],
    isGit: true,
    isCreate: !before,
    isDelete: !after,
  });
  return lines
    ? text
    : `${text}index ${blobId(before)}..${blobId(after)}\nGIT binary patch\n${literal(next)}`;
}

/** What `git apply` takes to turn one set of files into the other. Empty if they are the same. */
export function writePatch(prefix: string, before: FolderFiles, after: FolderFiles): string {
  const paths = [...new Set([...before.keys(), ...after.keys()])].sort();
  return paths
    .map((path) => {
      const [old, next] = [before.get(path), after.get(path)].map((bytes) => bytes && Buffer.from(bytes));
      return old && next && old.equals(next) ? "" : patchFile(prefix + path, old, next);
    })
    .join("");
}

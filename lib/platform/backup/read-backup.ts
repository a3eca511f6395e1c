import { createReadStream } from "node:fs";
import { pipeline } from "node:stream";
import { createGunzip } from "node:zlib";
import { codeOf, StartupError } from "@/lib/platform/startup-error";
import { type BackupHeader, FORMAT_VERSION, headerSchema } from "./format";

const BATCH_CHARACTERS = 2_000_000;
/** Several times the largest row that Skillyard stores. */
const MAX_LINE_CHARACTERS = 400_000_000;

/** `rows` is a JSON list. */
export type Batch = { table: string; rows: string; count: number };
export type OnFileLine = (mark: string, sealed: string) => Promise<void>;

async function* linesIn(path: string): AsyncGenerator<string> {
  const text = pipeline(createReadStream(path), createGunzip(), () => {}).setEncoding("utf8");
  let rest = "";
  try {
    for await (const chunk of text as AsyncIterable<string>) {
      const lines = chunk.split("\n");
      lines[0] = rest + lines[0];
      rest = lines.pop() ?? "";
      if (rest.length > MAX_LINE_CHARACTERS) throw new StartupError(`${path} is not a Skillyard backup.`);
      yield* lines;
    }
  } catch (error) {
    if (!codeOf(error)?.startsWith("Z_")) throw error;
    throw new StartupError(
      `${path} is not a whole Skillyard backup: it is cut off, damaged, or not gzipped.`,
    );
  }
}

function headerIn(line: string | undefined, path: string): BackupHeader {
  const header = line?.startsWith('{"format"') ? headerSchema.safeParse(JSON.parse(line)).data : undefined;
  if (!header) throw new StartupError(`${path} is not a Skillyard backup.`);
  if (header.version > FORMAT_VERSION)
    throw new StartupError(`A later Skillyard wrote ${path}. Upgrade, and then restore it.`);
  return header;
}

async function* batchesIn(
  lines: AsyncIterable<string>,
  path: string,
  onFileLine?: OnFileLine,
): AsyncGenerator<Batch> {
  let [table, size, total, expected] = ["", 0, 0, -1];
  let rows: string[] = [];
  for await (const line of lines) {
    const isRow = line.startsWith("{");
    if (isRow) {
      rows.push(line);
      size += line.length;
    }
    if (rows.length > 0 && (!isRow || size > BATCH_CHARACTERS)) {
      yield { table, rows: `[${rows.join()}]`, count: rows.length };
      total += rows.length;
      [rows, size] = [[], 0];
    }
    if (isRow) continue;
    const [mark, value] = JSON.parse(line) as [string, string | number];
    if (mark === "table") table = String(value);
    else if (mark === "end") expected = Number(value);
    else await onFileLine?.(mark, String(value));
  }
  if (total !== expected)
    throw new StartupError(`${path} is not a whole Skillyard backup: some rows are missing.`);
}

/** `batches` throws before its end if the file is not whole. */
export async function readBackup(
  path: string,
  onFileLine?: OnFileLine,
): Promise<{ header: BackupHeader; batches: AsyncIterable<Batch> }> {
  const lines = linesIn(path);
  return { header: headerIn((await lines.next()).value, path), batches: batchesIn(lines, path, onFileLine) };
}

import { isDeepStrictEqual } from "node:util";
import { systemActor } from "@/lib/access/actor";
import type { Change } from "@/lib/access/commit-change";
import type { Prisma } from "@/lib/platform/database/db";
import { inWords } from "@/lib/platform/message";
import { shorten } from "@/lib/platform/shorten";
import { storable } from "@/lib/platform/text";
import type { Outcome } from "./outcome";

export const FOLDER_ACTOR = systemActor("skills folder");

const MAX_MESSAGES = 30;
const MAX_MESSAGE_LENGTH = 1_000;

export type FolderRow = Prisma.SkillFolderGetPayload<object>;
export type FolderRecord = Omit<FolderRow, "readAt" | "outcome"> & { outcome: Outcome };

function stored(record: FolderRecord): FolderRecord {
  const all = [...new Set(record.messages)];
  const messages = all
    .slice(0, MAX_MESSAGES)
    .map((message) => storable(shorten(message, MAX_MESSAGE_LENGTH)));
  if (all.length > MAX_MESSAGES) messages.push(inWords("list.more", { count: all.length - MAX_MESSAGES }));
  return { ...record, messages };
}

export function isRecorded(row: FolderRow | null | undefined, record: FolderRecord): boolean {
  return Boolean(row) && isDeepStrictEqual({ ...row }, { ...stored(record), readAt: row?.readAt });
}

/** Does nothing when another replica has already recorded the same. */
export async function writeRecord(change: Change, record: FolderRecord): Promise<void> {
  const { path } = record;
  const before = await change.tx.skillFolder.findUnique({ where: { path } });
  if (isRecorded(before, record)) return;
  const data = { ...stored(record), readAt: change.at };
  await change.tx.skillFolder.upsert({ where: { path }, create: data, update: data });
  // Publishing has an audit row of its own.
  if (record.outcome === (before?.outcome ?? "published")) return;
  const audited = (row: Pick<FolderRow, "outcome" | "messages">): object => ({
    outcome: row.outcome,
    messages: row.messages,
  });
  change.audit({
    action: "folder.read",
    subject: path,
    before: before ? audited(before) : undefined,
    after: audited(data),
  });
}

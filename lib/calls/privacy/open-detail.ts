import type { CallDetail, CallRecord } from "@/lib/calls/call";
import { readJson } from "@/lib/platform/exact-json";
import type { Vault } from "@/lib/platform/vault";
import type { SealedDetail } from "./loggable";

type Stored = Pick<CallRecord, "detail" | "sealed" | "isPrivate">;

function open(vault: Vault, { sealed }: Stored): SealedDetail | undefined {
  return sealed ? vault.open<SealedDetail>(sealed) : undefined;
}

function clearDetail({ detail }: Stored): CallDetail {
  return readJson(detail) as CallDetail;
}

/** What anyone who may read the log sees. */
export function shownDetail(vault: Vault, record: Stored): CallDetail {
  const sealed = open(vault, record);
  return { ...clearDetail(record), ...(record.isPrivate ? sealed?.shown : sealed?.hidden) };
}

/** For the call's own caller, or an audited reveal. Undefined for a private call from under another secret. */
export function wholeDetail(vault: Vault, record: Stored): CallDetail | undefined {
  const sealed = open(vault, record);
  return record.isPrivate && !sealed ? undefined : { ...clearDetail(record), ...sealed?.hidden };
}

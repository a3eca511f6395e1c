import type { JsonObject } from "@/lib/platform/json";

/** An answer as a client library reads it. Its bytes are unpacked, and hold no secret. */
export type Reply = { status: number; headers: JsonObject; bytes: Buffer };

/** The same on a tape. */
export type TapedReply = Omit<Reply, "bytes"> & { base64: string };

/**
 * A request that a client library has written. Its params say what it means, and are what is checked, traced and
 * compared. This is what is sent.
 */
export type Verbatim = {
  url: string;
  headers: Record<string, string>;
  body: Buffer | undefined;
  /** Gets the service's answer, even one that fails a step. Redirects are the library's to follow. */
  onReply: (reply: Reply) => void;
};

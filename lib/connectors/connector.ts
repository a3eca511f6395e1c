import type { CompleteRequest, CompleteResult } from "@modelcontextprotocol/client";
import { Failure } from "@/lib/platform/failure";
import type { Json, JsonObject } from "@/lib/platform/json";
import type { Platform } from "@/lib/platform/platform";
import type { Scrub } from "@/lib/platform/scrub";
import type { Effect, SkillKind } from "@/lib/skills/document";
import type { FileReference } from "@/lib/skills/steps/file-reference";
import type { Authoriser } from "./auth/authoriser";
import type { Reply, Verbatim } from "./http/verbatim";

import type { ProcessStatus } from "./mcp/command/status";
import type { Reading } from "./model/meter";

export type StoredFile = { name: string; mediaType: string; bytes: Buffer };

/** How far the other side says that it is with a request. */
export type Progress = { progress: number; total?: number; message?: string };

/** The content blocks of an MCP result, as they came. `inOutput`: the step's output says the same. */
export type Blocks = { list: JsonObject[]; inOutput: boolean };

/** Puts one request to a model on the account. */
export type NoteTokens = (model: string, reading: Reading) => Promise<void>;

export type SendContext = {
  signal: AbortSignal;
  effect: Effect;
  callId: string;
  skill: string;
  traceparent?: string;
  /** Set where the caller asked to hear of progress. */
  onProgress?: (progress: Progress) => void;
  /** Says that a write may have been carried out by now, whatever fails next. */
  noteTaken: () => void;
  /** Puts a redirect in the trace. The address has no query, which may hold a key. */
  noteRedirect: (status: number, address: string) => void;
  /** Only the caller's own artifacts. Fails with `not_found` for any other. */
  readArtifact: (id: string) => Promise<StoredFile>;
  /** Makes an artifact of a file that the other side sent. */
  keepFile: (file: StoredFile) => Promise<FileReference>;
  /** Hands over what an answer holds beside its output. */
  noteBlocks: (blocks: Blocks) => void;
  noteTokens: NoteTokens;
  /** Set where a client library may read an HTTP answer, now or in a shadow run. It hears of those that the output does not give whole. */
  noteReply?: (reply: Reply) => void;
};

/** An open connection. Only Outbound sends through one. */
export type ConnectionClient = {
  /** Checks the params, and returns the function that sends them. A dry run stops in between. */
  prepare: (
    params: JsonObject,
    effect: Effect,
    verbatim?: Verbatim,
  ) => (sending: SendContext) => Promise<Json>;
  /** Whether the other side says that this request destroys, where nothing in the request does. */
  destroys?: (params: JsonObject, signal: AbortSignal) => Promise<boolean>;
  /** Reads only. Resolves with a line that says what answered, or rejects with a Failure. */
  test: (signal: AbortSignal, noteTokens: NoteTokens) => Promise<string>;
  /** For a client that earns secrets while it is open, such as tokens. It covers the stored ones too. */
  scrub?: Scrub;
  /** The tools, resources, templates or prompts of an MCP server, as it describes them. */
  listOffers?: (signal: AbortSignal, kind: SkillKind) => Promise<Json[]>;
  /** An MCP server's suggestions for an argument of a prompt or a template. */
  complete?: (
    params: CompleteRequest["params"],
    signal: AbortSignal,
  ) => Promise<CompleteResult["completion"]>;
  /** For an MCP command. Undefined until this replica has used it. */
  process?: () => ProcessStatus | undefined;
  /** The end of what the command's latest start printed. Only admins may read it. */
  lastPrinted?: () => string | undefined;
  close: () => Promise<void>;
  /** Deletes what it keeps in the data folder, for a connection that is gone. */
  erase?: () => Promise<void>;
};

/** Must not reach out by itself: the first request does. */
export type OpenClient<Settings, Needs = unknown> = (
  settings: Settings,
  /** `authoriser` is set for the client of one user's own login. */
  context: { name: string; platform: Platform; authoriser?: Authoriser } & Needs,
) => ConnectionClient;

export function readOnly(name: string): Failure {
  return new Failure("denied", "connection.read_only", { name });
}

/** Removing a stand-in such as "postgres" or "ollama" from every answer would damage real data. */
export function distinctive(secret: string | undefined): string[] {
  return secret && secret.length >= 6 && !/^[a-z]{1,11}$|^\d{1,11}$/i.test(secret) ? [secret] : [];
}

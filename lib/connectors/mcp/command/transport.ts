import type { JSONRPCMessage, Transport } from "@modelcontextprotocol/client";
import { AnswerMeter } from "@/lib/connectors/http/answer-meter";
import { markLongNumbers, writeJson } from "@/lib/platform/exact-json";
import { toFailure } from "@/lib/platform/failure";
import type { Program } from "@/lib/processes/program";
import { eachLine, type Line } from "./each-line";

/** The error code for an answer that passed a limit. Its `data` is the code of the failure. */
export const TOO_LARGE = -39_001;

/** Libraries write an answer's id either before its result or after it. */
const ID_FIRST = /^\s*\{\s*(?:"jsonrpc"\s*:\s*"2\.0"\s*,\s*)?"id"\s*:\s*(\d+)\s*,(?!\s*"method")/;
const ID_LAST = /"id"\s*:\s*(\d+)\s*(?:,\s*"jsonrpc"\s*:\s*"2\.0"\s*)?\}\s*$/;

function messagesIn({ text, cut }: Line): JSONRPCMessage[] {
  if (cut) {
    const id = (ID_FIRST.exec(text) ?? ID_LAST.exec(cut.end))?.[1];
    const { code, message } = toFailure(cut.why);
    return id ? [{ jsonrpc: "2.0", id: Number(id), error: { code: TOO_LARGE, message, data: code } }] : [];
  }
  // A server may print without a newline just before it answers.
  const from = /^\s*[[{]\s*["{]/.test(text) ? 0 : text.search(/\{\s*"(jsonrpc|result|id|method)"/);
  if (from < 0) return [];
  try {
    const json = text.slice(from);
    // Long numbers pass the client as marked text.
    const parsed: unknown = JSON.parse(/"result"\s*:/.test(json) ? markLongNumbers(json) : json);
    return ([parsed].flat() as JSONRPCMessage[]).filter((each) => each?.jsonrpc === "2.0");
  } catch {
    return [];
  }
}

/** MCP's stdio transport, over a confined program. Whoever started the program stops it. */
export class BoxTransport implements Transport {
  onmessage: Transport["onmessage"];
  onclose: Transport["onclose"];
  /** Settles once all that the program printed has been handed on. */
  drained: Promise<void> = Promise.resolve();
  readonly #program: Program;
  readonly #label: string;
  readonly #onStray: (line: Line) => void;

  constructor(program: Program, label: string, onStray: (line: Line) => void) {
    this.#program = program;
    this.#label = label;
    this.#onStray = onStray;
  }

  async start(): Promise<void> {
    this.drained = this.#read();
  }

  async send(message: JSONRPCMessage): Promise<void> {
    this.#program.stdin.write(`${writeJson(message)}\n`);
  }

  async close(): Promise<void> {
    this.onclose?.();
  }

  async #read(): Promise<void> {
    for await (const line of eachLine(this.#program.stdout, new AnswerMeter(this.#label))) {
      const messages = messagesIn(line);
      if (messages.length === 0 && line.text.trim()) this.#onStray(line);
      try {
        for (const message of messages) this.onmessage?.(message);
      } catch {
        this.#onStray(line);
      }
    }
  }
}

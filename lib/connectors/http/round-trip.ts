import type { IncomingHttpHeaders } from "node:http";
import type { Dispatcher } from "undici";
import { Failure, messageOf } from "@/lib/platform/failure";
import { AnswerMeter } from "./answer-meter";
import type { HttpRequest } from "./build-request";

export type Line = {
  dispatcher: Dispatcher;
  signal: AbortSignal;
  /** Names the other side in messages, without its address. */
  label: string;
};

export type Received = { status: number; headers: IncomingHttpHeaders; bytes: Buffer };

export function asFailure(error: unknown, label: string, unchanged = false): Failure {
  if (error instanceof Failure) return error;
  const { code } = error as { code?: string };
  return new Failure("upstream", "service.no_answer", {
    label,
    hasCode: Boolean(code),
    code,
    detail: messageOf(error),
    transient: true,
    unchanged,
  });
}

/** One request and its whole answer. `dispatch` spares each call the stream that `request` would make. */
export function roundTrip(
  { method, url, headers, body }: HttpRequest,
  { dispatcher, signal, label }: Line,
): Promise<Received> {
  return new Promise<Received>((resolve, reject) => {
    signal.throwIfAborted();
    const meter = new AnswerMeter(label);
    const chunks: Buffer[] = [];
    let control: Dispatcher.DispatchController | undefined;
    let head: Omit<Received, "bytes">;

    const release = (): void => {
      meter.reset();
      signal.removeEventListener("abort", abort);
    };
    const fail = (error: unknown): void => {
      release();
      reject(error);
    };
    const abort = (): void => (control ? control.abort(signal.reason) : fail(signal.reason));
    signal.addEventListener("abort", abort);

    dispatcher.dispatch(
      { origin: url.origin, path: url.pathname + url.search, method, headers, body },
      {
        onRequestStart(started): void {
          control = started;
          // It was given up while it waited for a socket, so it must not be sent.
          if (signal.aborted) abort();
        },
        onResponseStart(_control, status, given): void {
          head = { status, headers: given };
        },
        onResponseData(receiving, chunk): void {
          try {
            meter.add(chunk.length);
            chunks.push(chunk);
          } catch (failure) {
            receiving.abort(failure as Error);
          }
        },
        onResponseEnd(): void {
          release();
          resolve({ status: head.status, headers: head.headers, bytes: Buffer.concat(chunks) });
        },
        onResponseError: (_control, error) => fail(asFailure(error, label, !control)),
      },
    );
  });
}

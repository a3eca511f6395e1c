import type { Logger } from "pino";
import type { Loggable } from "@/lib/calls/privacy/loggable";
import type { Platform } from "@/lib/platform/platform";
import { Metrics } from "./metrics";
import type { Tracing } from "./tracing";

/** Tells the outside about calls: in the log, as metrics, and as traces if a collector is set. */
export class Telemetry {
  readonly metrics: Metrics;
  readonly tracing: Tracing | undefined;
  readonly #log: Logger;

  constructor(platform: Platform, tracing?: Tracing) {
    this.metrics = new Metrics(platform);
    this.tracing = tracing;
    this.#log = platform.log;
  }

  static async start(platform: Platform): Promise<Telemetry> {
    const { otlp } = platform.config;
    return new Telemetry(platform, otlp && (await import("./tracing")).startTracing(otlp));
  }

  callEnded(record: Loggable, traceparent: string | undefined): void {
    if (record.origin === "live") this.metrics.countCall(record);
    const { id, skill, version, agent, origin, status, errorKind, durationMs } = record;
    const level = errorKind === null ? "debug" : errorKind === "internal" ? "error" : "info";
    if (!this.#log.isLevelEnabled(level)) return;
    const outcome = { status, error_kind: errorKind ?? undefined, duration_ms: durationMs };
    this.#log[level](
      { call_id: id, trace_id: traceparent?.slice(3, 35), skill, version, agent, origin, ...outcome },
      `Call ${status}`,
    );
  }
}

import {
  defaultTextMapGetter,
  type Span as OtelSpan,
  ROOT_CONTEXT,
  SpanKind,
  SpanStatusCode,
  type Tracer,
  trace,
} from "@opentelemetry/api";
import { W3CTraceContextPropagator } from "@opentelemetry/core";
import { OTLPTraceExporter } from "@opentelemetry/exporter-trace-otlp-proto";
import { resourceFromAttributes } from "@opentelemetry/resources";
import { BasicTracerProvider, BatchSpanProcessor } from "@opentelemetry/sdk-trace-base";
import { headerText } from "@/lib/access/header-text";
import type { Span } from "@/lib/calls/call";
import type { Loggable } from "@/lib/calls/privacy/loggable";
import type { OtlpConfig } from "@/lib/platform/config";
import manifest from "@/package.json";

/** `traceparent` is for the services that the call asks. */
export type CallSpan = { traceparent: string; end(record: Loggable): void };

export type Tracing = {
  begin(skill: string, traceparent: string | undefined): CallSpan;
  stop(): Promise<void>;
};

const propagator = new W3CTraceContextPropagator();

/** Only an error's kind leaves: its message, like inputs and outputs, may hold users' data. */
function finish(span: OtelSpan, errorKind: string | null | undefined, endedAt: number): void {
  if (errorKind) span.setAttribute("error.type", errorKind).setStatus({ code: SpanStatusCode.ERROR });
  span.end(endedAt);
}

function addSteps(tracer: Tracer, parent: OtelSpan, steps: Span[], began: number): void {
  const context = trace.setSpan(ROOT_CONTEXT, parent);
  for (const {
    id,
    action,
    connection,
    effect,
    status,
    started_ms,
    duration_ms,
    error,
    children = [],
  } of steps) {
    const attributes = {
      "skillyard.step.id": id,
      "skillyard.step.status": status,
      "skillyard.connection": connection,
      "skillyard.effect": effect,
    };
    const kind = connection ? SpanKind.CLIENT : SpanKind.INTERNAL;
    const span = tracer.startSpan(
      `${action} ${id}`,
      { kind, attributes, startTime: began + started_ms },
      context,
    );
    addSteps(tracer, span, children, began);
    finish(span, status === "failed" ? error?.kind : undefined, began + started_ms + duration_ms);
  }
}

function attributesOf({
  id,
  skill,
  version,
  agent,
  conversationId,
  origin,
  status,
}: Loggable): Record<string, string | undefined> {
  return {
    "gen_ai.operation.name": "execute_tool",
    "gen_ai.tool.name": skill,
    "gen_ai.tool.call.id": id,
    "gen_ai.agent.name": agent,
    "gen_ai.conversation.id": headerText(conversationId) ?? undefined,
    "skillyard.version": version ?? undefined,
    "skillyard.origin": origin,
    "skillyard.status": status,
  };
}

/** Sends a span for each call, and one for each of its steps, in batches. When the collector lags, spans are dropped. */
export function startTracing({ url, serviceName }: OtlpConfig): Tracing {
  const provider = new BasicTracerProvider({
    resource: resourceFromAttributes({ "service.name": serviceName, "service.version": manifest.version }),
    spanProcessors: [new BatchSpanProcessor(new OTLPTraceExporter({ url }))],
  });
  const tracer = provider.getTracer("skillyard");
  return {
    begin(skill: string, traceparent: string | undefined): CallSpan {
      const began = performance.timeOrigin + performance.now();
      const parent = propagator.extract(ROOT_CONTEXT, { traceparent }, defaultTextMapGetter);
      const span = tracer.startSpan(`execute_tool ${skill}`, { startTime: began }, parent);
      const { traceId, spanId, traceFlags } = span.spanContext();
      return {
        traceparent: `00-${traceId}-${spanId}-0${traceFlags}`,
        end(record: Loggable): void {
          if (!span.isRecording()) return;
          addSteps(tracer, span.setAttributes(attributesOf(record)), record.steps, began);
          finish(span, record.errorKind, performance.timeOrigin + performance.now());
        },
      };
    },
    // A collector that is away must not hold up a stop, or fail it.
    stop: () => provider.shutdown().catch(() => {}),
  };
}

import type { Verbatim } from "@/lib/connectors/http/verbatim";
import type { Json } from "@/lib/platform/json";
import type { HostCall } from "@/lib/runtime/sandbox/sandbox";

/** With `relayed`, it is a request that a client library wrote. Its signal says that the library has stopped waiting. */
export type CodeCall = (
  ...call: [...Parameters<HostCall>, relayed?: Verbatim & { signal: AbortSignal | undefined }]
) => Promise<Json>;

import { readArtifact } from "@/lib/calls/artifacts/artifacts";
import { isShortened } from "@/lib/calls/log-marks";
import { readJson } from "@/lib/platform/exact-json";
import type { Json } from "@/lib/platform/json";
import type { Exchange } from "./exchange";

/** The log keeps a long output as an artifact, and a client must get it whole. */
export async function wholeOutput(
  { services, caller }: Pick<Exchange, "services" | "caller">,
  output: Json | undefined,
): Promise<Json | undefined> {
  if (!isShortened(output)) return output;
  const { bytes, mediaType } = await readArtifact(services, caller, String(output.artifact_id));
  return mediaType === "application/json" ? readJson(bytes.toString()) : bytes.toString();
}

import { Refusal } from "@/lib/platform/refusal";
import { requestOrigin } from "./request-origin";

/** A browser sends its cookie whichever page makes the request, so the page must be one of ours. */
export async function checkOrigin({ headers }: Request, apiPath: string): Promise<void> {
  const from = URL.parse(headers.get("origin") ?? "")?.host;
  if (from && (from === headers.get("host") || from === new URL(await requestOrigin()).host)) return;
  throw new Refusal(403, "origin.console_only", { apiPath });
}

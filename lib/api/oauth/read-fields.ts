import { say } from "@/lib/platform/message";
import { oauthError } from "./oauth-error";

export type Fields = Partial<Record<string, string>>;

/** As RFC 6749 has it, an empty parameter counts as left out, and none may come twice. */
export function readFields(sent: URLSearchParams): Fields {
  const names = [...sent.keys()];
  if (new Set(names).size < names.length) throw oauthError("invalid_request", say("oauth.repeated_field"));
  return Object.fromEntries([...sent].filter(([, value]) => value));
}

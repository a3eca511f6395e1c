import { z } from "zod";
import { MAX_REDIRECT_URIS } from "@/lib/access/clients/limits";
import { isSecureAddress } from "@/lib/access/clients/redirect-address";
import { rule } from "@/lib/platform/message";
import { storable } from "@/lib/platform/text";

const MAX_NAME_LENGTH = 80;
const BAD_ADDRESSES = rule("oauth.bad_redirect_uris", { max: MAX_REDIRECT_URIS });

/** A stranger chooses it, and a person decides by it, so nothing in it is invisible or turns the text round. */
function shownName(name: string | null | undefined): string {
  const visible = storable(name ?? "").replace(/[\p{C}\s]+/gu, " ");
  return [...visible.trim()].slice(0, MAX_NAME_LENGTH).join("") || "An unnamed app";
}

/** What a registration and a metadata document share. Fields that it does not name are ignored (RFC 7591). */
export const clientMetadataSchema = z.object({
  client_name: z.string().nullish().transform(shownName),
  // A desktop app may list an address of its own scheme beside those that MCP allows.
  redirect_uris: z
    .array(z.string().max(2_000, BAD_ADDRESSES), BAD_ADDRESSES)
    .max(MAX_REDIRECT_URIS, BAD_ADDRESSES)
    .transform((addresses) => addresses.filter(isSecureAddress))
    .refine((addresses) => addresses.length > 0, BAD_ADDRESSES),
  grant_types: z
    .array(z.string())
    .refine((types) => types.includes("authorization_code"), rule("oauth.bad_grant_types"))
    .nullish(),
});

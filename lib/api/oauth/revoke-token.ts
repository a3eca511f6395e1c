import { endSignIn } from "@/lib/access/clients/end-sign-ins";
import { hashCredential } from "@/lib/access/credentials";
import { say } from "@/lib/platform/message";
import type { Platform } from "@/lib/platform/platform";
import { authenticateClient } from "./find-client";
import { oauthError } from "./oauth-error";
import type { Fields } from "./read-fields";
import { familyOf } from "./token-model";

/** RFC 7009. Either of a client's tokens ends its sign-in, and one that is unknown is no fault. */
export async function revokeToken(platform: Platform, fields: Fields, authorization = ""): Promise<void> {
  const basic = /^Basic +(\S+)$/i.exec(authorization)?.[1];
  const [id = "", secret] = basic
    ? Buffer.from(basic, "base64").toString().split(":")
    : [fields.client_id, fields.client_secret];
  const client = await authenticateClient(platform, id, secret);
  const { token } = fields;
  if (!token) throw oauthError("invalid_request", say("oauth.no_token"));
  const row = await platform.db.clientSignIn.findFirst({
    where: {
      clientId: client.id,
      OR: [
        { familyHash: hashCredential(familyOf(token)) },
        { tokens: { some: { hash: hashCredential(token) } } },
      ],
    },
  });
  if (row) await endSignIn(platform, row.id, "signed out by the client");
}

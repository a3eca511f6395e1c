import type { Json, JsonObject } from "@/lib/platform/json";
import { parseUrl } from "@/lib/skills/parse-url";
import { stringList } from "@/lib/skills/schemas/schema";
import type { ApiOperation } from "./list-operations";
import { objectIn, objectsIn, textIn } from "./loose";

function loginFor(scheme: JsonObject, scopes: string[], address: string): JsonObject {
  const name = textIn(scheme.name);
  if (scheme.type === "apiKey") {
    if (scheme.in === "query") return { query: { [name]: "" } };
    return { headers: { [scheme.in === "cookie" ? "Cookie" : name]: "" } };
  }
  if (scheme.type === "basic" || textIn(scheme.scheme).toLowerCase() === "basic")
    return { auth: { type: "basic", username: "", password: "" } };
  const flow = scheme.flow === "application" ? scheme : objectIn(objectIn(scheme.flows).clientCredentials);
  const full = (url: Json | undefined): string => parseUrl(textIn(url), address || undefined)?.href ?? "";
  const client = { client_id: "", client_secret: "", scopes };
  if (flow.tokenUrl)
    return { auth: { type: "oauth_client_credentials", token_url: full(flow.tokenUrl), ...client } };
  const { authorizationUrl, tokenUrl } =
    scheme.flow === "accessCode" ? scheme : objectIn(objectIn(scheme.flows).authorizationCode);
  if (!authorizationUrl || !tokenUrl) return { headers: { Authorization: "" } };
  return {
    auth: {
      type: "oauth_user",
      authorization_url: full(authorizationUrl),
      token_url: full(tokenUrl),
      ...client,
    },
  };
}

/** The settings of a connection to this API, with each secret left empty. */
export function suggestConnection(
  document: JsonObject,
  operations: ApiOperation[],
  address: string,
): JsonObject {
  const base_url = parseUrl(address)?.protocol.startsWith("http") ? address : "";
  const schemes = objectIn(objectIn(document.components).securitySchemes ?? document.securityDefinitions);
  const demands = [document, ...operations.map(({ operation }) => operation)].flatMap(({ security }) =>
    objectsIn(security),
  );
  const first = demands.find((demand) => Object.keys(demand).length > 0);
  const settings: JsonObject = { type: "http", base_url };
  for (const name of first ? Object.keys(first).slice(0, 10) : Object.keys(schemes).slice(0, 1)) {
    if (!Object.hasOwn(schemes, name)) continue;
    const scopes = [...new Set(demands.flatMap((demand) => stringList(demand[name])))];
    for (const [key, value] of Object.entries(loginFor(objectIn(schemes[name]), scopes, base_url)))
      settings[key] = { ...objectIn(settings[key]), ...objectIn(value) };
  }
  return settings;
}

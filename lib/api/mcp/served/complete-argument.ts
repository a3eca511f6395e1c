import {
  type CompleteRequest,
  type CompleteResult,
  ProtocolError,
  ProtocolErrorCode,
} from "@modelcontextprotocol/server";
import { isOpenTo } from "@/lib/access/teams/membership";
import type { Exchange } from "@/lib/api/mcp/exchange";
import { holderOf } from "@/lib/connectors/logins/holder";
import { withDeadline } from "@/lib/platform/deadline";
import { messageOf } from "@/lib/platform/failure";
import { inWords, say } from "@/lib/platform/message";
import { findServed, isWithheld } from "@/lib/routing/served-skills";
import { chargeCall } from "@/lib/runtime/gates/rate-limit";
import { beyondCeiling, CEILING } from "@/lib/skills/ceiling";
import { MAX_ADDRESS_LENGTH } from "@/lib/skills/document";
import { isOwnAddress, prefixOf } from "@/lib/skills/served/address";
import { leadsElsewhere, sampleAddress } from "@/lib/skills/served/address-template";
import type { Place } from "@/lib/skills/served/collide";
import { textOf } from "@/lib/skills/text-of";

type Params = CompleteRequest["params"];

export const COMPLETING_MS = 10_000;
const NOTHING = { completion: { values: [] } };

function placeOf({ ref }: Params): Place {
  return ref.type === "ref/prompt"
    ? { kind: "prompt", address: ref.name }
    : { kind: "template", address: ref.uri };
}

/** The address that a template gives with this value, as far as its other variables are known. */
function addressWith(template: string, { argument, context }: Params, value: string): string {
  return sampleAddress(template, new Map(Object.entries({ ...context?.arguments, [argument.name]: value })));
}

/** Asks the server of a prompt or a template for suggestions. It counts against the rate limit, and is not logged. */
export async function completeArgument(
  { services, caller }: Exchange,
  params: Params,
  parent: AbortSignal,
): Promise<CompleteResult> {
  const { catalogue, connections, settings } = services;
  const place = placeOf(params);
  if (place.kind === "template" && isOwnAddress(place.address) && !prefixOf(place.address)) return NOTHING;
  const served = findServed(catalogue, place, caller);
  if (!served)
    throw new ProtocolError(ProtocolErrorCode.InvalidParams, inWords("mcp.not_served", { kind: place.kind }));
  const { definition } = served.skill.stable;
  const { prompt, fits } = definition.steps[0]?.params ?? {};
  const name = served.connection ?? "";
  const known = connections.find(name);
  const shared = known && isOpenTo(known, served.skill.team) ? known.open : undefined;
  const open = shared && (await connections.openFor(name, shared, holderOf(caller)));
  const complete = open?.client.complete;
  if (!complete || !(prompt ?? fits) || beyondCeiling(definition, settings.get(CEILING)).length > 0)
    return NOTHING;
  const overLimit = await chargeCall(services, caller.agent);
  if (overLimit) throw overLimit;

  const { argument, context } = params;
  // Its server would list a folder that the template does not grant.
  const typed = addressWith(served.address, params, `${argument.value}~`);
  if (!prompt && (typed.length > MAX_ADDRESS_LENGTH || leadsElsewhere(typed))) return NOTHING;
  const ref: Params["ref"] = prompt
    ? { type: "ref/prompt", name: textOf(prompt) }
    : { type: "ref/resource", uri: textOf(fits) };
  const { values, total, hasMore } = await withDeadline(
    { ms: COMPLETING_MS, whyLate: (ms) => say("timeout.completing", { ms }), parent },
    (signal) => complete({ ref, argument, context }, signal),
  ).catch((error: unknown) => {
    throw new ProtocolError(ProtocolErrorCode.InternalError, open.scrub(messageOf(error)));
  });
  const shown = values.filter(
    (value) => prompt || !isWithheld(catalogue, served, addressWith(served.address, params, value), caller),
  );
  return {
    completion: {
      values: open.scrub(shown),
      total: total && total - (values.length - shown.length),
      hasMore,
    },
  };
}

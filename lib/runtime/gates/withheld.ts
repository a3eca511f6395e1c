import { Failure } from "@/lib/platform/failure";
import { isJsonObject, type Json, type JsonObject } from "@/lib/platform/json";
import { isWithheld, servedAt } from "@/lib/routing/served-skills";
import type { Frame } from "@/lib/runtime/frame";
import { MAX_ADDRESS_LENGTH, type SkillDefinition } from "@/lib/skills/document";
import { addressOnServer, looseAddress, prefixOf } from "@/lib/skills/served/address";
import { textOf } from "@/lib/skills/text-of";

function refuseAny(
  { services: { catalogue }, caller }: Frame,
  { name, serve_as }: SkillDefinition,
  addresses: string[],
): void {
  const reader = serve_as && servedAt(catalogue, serve_as).find(({ skill }) => skill.name === name);
  if (
    reader &&
    addresses.some((each) => isWithheld(catalogue, reader, prefixOf(reader.address) + each, caller))
  )
    throw new Failure("not_found", "served.withheld");
}

/** For a template that another skill calls, which no lookup of the address has come before. */
export function refuseWithheldAddress(frame: Frame, definition: SkillDefinition, { uri }: JsonObject): void {
  if (definition.serve_as?.kind === "template" && typeof uri === "string")
    refuseAny(frame, definition, [uri]);
}

/** A server may answer one address with the contents of others, as for a folder or an alias. */
export function refuseWithheldContents(frame: Frame, definition: SkillDefinition, output: Json): void {
  const { serve_as } = definition;
  if (!serve_as || !isJsonObject(output) || !Array.isArray(output.contents)) return;
  const own = looseAddress(addressOnServer(serve_as.address));
  const addresses = output.contents.filter(isJsonObject).map(({ uri }) => textOf(uri));
  // A data: address may be as long as its contents, and is nobody's.
  refuseAny(
    frame,
    definition,
    addresses.filter((each) => each.length <= MAX_ADDRESS_LENGTH && looseAddress(each) !== own),
  );
}

import type { Caller } from "@/lib/access/caller";
import { MAX_ADDRESS_LENGTH, type ServeAs } from "@/lib/skills/document";
import { addressOnServer, fullyDecoded, looseAddress } from "@/lib/skills/served/address";
import { fitsTemplate, fixedText, matchesTemplate } from "@/lib/skills/served/address-template";
import { type Place, placeKey, spans } from "@/lib/skills/served/collide";
import { connectionNames } from "@/lib/skills/steps/actions";
import type { Catalogue } from "./catalogue";
import type { CatalogueSkill, PublishedSkill } from "./catalogue-skill";
import { lacksRole, whyHidden } from "./visibility";

/** A published resource, template or prompt, in any state. */
export type Served = ServeAs & { skill: PublishedSkill; connection: string | undefined };

type Index = {
  byPlace: Map<string, Served[]>;
  /** The resources, by the loose spelling of their address on their server. */
  byLooseAddress: Map<string, Served[]>;
  /** The most specific first. */
  templates: Served[];
};

// Keyed by the catalogue's own list, which every change replaces.
const indexes = new WeakMap<CatalogueSkill[], Index>();

function specificity({ address }: Served): number {
  return fixedText(addressOnServer(address)).length;
}

function indexOf(catalogue: Catalogue): Index {
  const known = indexes.get(catalogue.all());
  if (known) return known;
  const index: Index = { byPlace: new Map(), byLooseAddress: new Map(), templates: [] };
  for (const skill of catalogue.all()) {
    const definition = skill.stable?.definition;
    if (!definition?.serve_as) continue;
    const [connection] = connectionNames(definition);
    const served = { ...definition.serve_as, skill: skill as PublishedSkill, connection };
    const add = (map: Map<string, Served[]>, key: string): unknown =>
      map.set(key, [...(map.get(key) ?? []), served]);
    add(index.byPlace, placeKey(served));
    if (served.kind === "resource") add(index.byLooseAddress, looseAddress(addressOnServer(served.address)));
    if (served.kind === "template") index.templates.push(served);
  }
  index.templates.sort((a, b) => specificity(b) - specificity(a));
  indexes.set(catalogue.all(), index);
  return index;
}

export function servedAt(catalogue: Catalogue, place: Place): Served[] {
  return indexOf(catalogue).byPlace.get(placeKey(place)) ?? [];
}

export function findServed(catalogue: Catalogue, place: Place, caller: Caller): Served | undefined {
  return servedAt(catalogue, place).find(({ skill }) => !whyHidden(catalogue, skill, caller));
}

/** A nested skill needs no grant. So a caller that has none for `reader` has what all of its agents have. */
function mayRead(catalogue: Catalogue, { skill }: Served, reader: Served, caller: Caller): boolean {
  const why = whyHidden(catalogue, skill, caller);
  if (why?.reason !== "not_granted") return !why;
  return (
    whyHidden(catalogue, reader.skill, caller)?.reason === "not_granted" &&
    !lacksRole(skill, caller.roles) &&
    reader.skill.allowedAgents.every((agent) => skill.allowedAgents.includes(agent))
  );
}

/** A wider template yields to a narrower one, and an archived one to the one that took its place. */
function outranks(other: Served, template: Served): boolean {
  if (template.kind !== "template" || specificity(other) < specificity(template)) return false;
  const [theirs, own] = [onItsServer(other), onItsServer(template)];
  return !spans(theirs, own) || (other.skill.state !== "archived" && spans(own, theirs));
}

function onItsServer({ kind, address }: Served): Place {
  return { kind, address: addressOnServer(address) };
}

/**
 * Whether the address belongs to a resource, or a template that is as specific, that this caller may not read.
 * It errs towards yes, since only the server knows which spellings it takes for the same.
 */
export function isWithheld(catalogue: Catalogue, reader: Served, address: string, caller: Caller): boolean {
  if (address.length > MAX_ADDRESS_LENGTH) return true;
  const { byLooseAddress, templates } = indexOf(catalogue);
  const onServer = addressOnServer(address);
  const spellings = [onServer, onServer.replace(/\?.*/s, "")].flatMap((each) => [
    each.toLowerCase(),
    looseAddress(each),
  ]);
  const covers = (other: Served): boolean => {
    const pattern = addressOnServer(other.address).toLowerCase();
    const patterns = [pattern, fullyDecoded(pattern).replace(/\/+/g, "/")];
    return patterns.some((each) => spellings.some((spelling) => matchesTemplate(each, spelling)));
  };
  const isOfItsServer = ({ connection }: Served): boolean => connection === reader.connection;
  const isHidden = (other: Served): boolean =>
    isOfItsServer(other) &&
    !servedAt(catalogue, other).some(
      (each) => isOfItsServer(each) && mayRead(catalogue, each, reader, caller),
    );
  return (
    spellings.some((spelling) => byLooseAddress.get(spelling)?.some(isHidden)) ||
    templates.some((other) => isHidden(other) && covers(other) && outranks(other, reader))
  );
}

/** Whether a resource or a template has this address, whoever may read it. */
export function isServed(catalogue: Catalogue, address: string): boolean {
  if (address.length > MAX_ADDRESS_LENGTH) return false;
  const isKept = ({ skill }: Served): boolean => skill.state !== "archived";
  return (
    servedAt(catalogue, { kind: "resource", address }).some(isKept) ||
    indexOf(catalogue).templates.some((each) => isKept(each) && fitsTemplate(each.address, address))
  );
}

/** The resource at this address, or else the template that grants it. */
export function findReadable(catalogue: Catalogue, address: string, caller: Caller): Served | undefined {
  if (address.length > MAX_ADDRESS_LENGTH) return undefined;
  const resource = findServed(catalogue, { kind: "resource", address }, caller);
  if (resource) return resource;
  const template = indexOf(catalogue).templates.find(
    (each) => fitsTemplate(each.address, address) && !whyHidden(catalogue, each.skill, caller),
  );
  return template && !isWithheld(catalogue, template, address, caller) ? template : undefined;
}

import type { Connections } from "@/lib/connectors/connections";
import { HIDDEN, kindOf } from "@/lib/connectors/kinds";
import { type Scrub, scrubberFor } from "@/lib/platform/scrub";

/** A shorter one, or a plain word, could as well be the skill's own text. */
const UNMISTAKABLE = /^(?![a-z]{0,15}$).{8}/is;

/** Skills hold no secrets, unless someone has pasted one in. This takes out those that connections know. */
export function secretHider(connections: Connections): Scrub {
  const secrets = connections
    .all()
    .flatMap(({ open }) => (open ? kindOf(open.settings).secrets(open.settings) : []));
  return scrubberFor(
    secrets.filter((secret) => UNMISTAKABLE.test(secret)),
    HIDDEN,
  );
}

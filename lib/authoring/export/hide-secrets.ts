import type { Connections } from "@/lib/connectors/connections";
import { SECRET_NAME } from "@/lib/connectors/http/settings";
import { type ConnectionSettings, HIDDEN, kindOf } from "@/lib/connectors/kinds";
import { commandSecrets } from "@/lib/connectors/mcp/command/secrets";
import { isCommand } from "@/lib/connectors/mcp/settings";
import { type Scrub, scrubberFor } from "@/lib/platform/scrub";

/** A shorter one, or a plain word, could as well be the skill's own text. */
const UNMISTAKABLE = /^(?![a-z]{0,15}$).{8}/is;

function namedAsSecrets(fields: Record<string, string>): Record<string, string> {
  return Object.fromEntries(Object.entries(fields).filter(([name]) => SECRET_NAME.test(name)));
}

/** A header such as `X-Tenant` is hidden in answers, but its value may well be a word of a skill. */
export function secretsOf(settings: ConnectionSettings): string[] {
  if (isCommand(settings)) {
    const env = Object.entries(settings.env ?? {}).filter(
      ([name, value]) => SECRET_NAME.test(name) || /[\d:]/.test(value),
    );
    return commandSecrets({ ...settings, env: Object.fromEntries(env) });
  }
  if (settings.type !== "http" && settings.type !== "mcp") return kindOf(settings).secrets(settings);
  const { headers, query } = settings;
  return kindOf(settings).secrets({
    ...settings,
    headers: namedAsSecrets(headers),
    query: namedAsSecrets(query),
  });
}

/** Skills hold no secrets, unless someone has pasted one in. This takes out those that connections know. */
export function secretHider(connections: Connections, unsaved: ConnectionSettings[] = []): Scrub {
  const secrets = [...connections.all().flatMap(({ open }) => open?.settings ?? []), ...unsaved].flatMap(
    secretsOf,
  );
  return scrubberFor(
    secrets.filter((secret) => UNMISTAKABLE.test(secret) && !connections.find(secret)),
    HIDDEN,
  );
}

import type { Release } from "@/lib/routing/catalogue-skill";
import { loadRelease } from "@/lib/runtime/load-release";
import type { RuntimeServices } from "@/lib/runtime/services";
import { withOwnExecutor } from "@/lib/runtime/with-own-executor";
import { REDIRECTED } from "@/lib/skills/redirect";
import { digestOf } from "@/lib/skills/store-version";

/** A redirect is no stored version, and can be edited under the same name, so its digest is held too. */
export type HeldRelease = { name: string; version: string; digest?: string };

export function holdRelease({ version, definition }: Release): HeldRelease {
  const digest = version.endsWith(REDIRECTED) ? digestOf(definition) : undefined;
  return { name: definition.name, version, digest };
}

/** Undefined for a redirect that has since been changed or removed. */
export async function reopenRelease(
  services: RuntimeServices,
  { name, version, digest }: HeldRelease,
): Promise<Release | undefined> {
  if (!digest) {
    const { definition } = await loadRelease(services, name, { version });
    return { version, definition: withOwnExecutor(services, definition) };
  }
  const stable = services.catalogue.find(name)?.stable;
  return stable && digestOf(stable.definition) === digest ? stable : undefined;
}

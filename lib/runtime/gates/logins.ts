import { holderOf } from "@/lib/connectors/logins/holder";
import { needsAuthorization } from "@/lib/connectors/logins/needs-authorization";
import { personalConnections } from "@/lib/connectors/logins/personal-connections";
import { Failure } from "@/lib/platform/failure";
import type { OpenCall, Target } from "@/lib/runtime/open-call";

/** Turns a call away before its first step and before any approval, so that none stops at a login with its writes half made. */
export async function whyNoLogin({ frame }: OpenCall, target: Target): Promise<Failure | undefined> {
  const { services, caller } = frame;
  const needed = target.builtIn ? [] : personalConnections(services, target.definition);
  if (needed.length === 0) return undefined;
  const holder = holderOf(caller);
  if (!holder) return new Failure("denied", "login.needs_user", { named: needed.map(({ name }) => name) });
  const skills = services.catalogue.bindingOf(target.definition).definitions.map(({ name }) => name);
  try {
    const ready = await Promise.all(
      needed.map((each) => services.connections.logins.isReady(each, holder, skills)),
    );
    const missing = needed.filter((_each, index) => !ready[index]).map(({ name }) => name);
    return missing.length > 0 ? needsAuthorization(missing) : undefined;
  } catch (error) {
    if (error instanceof Failure) return error;
    throw error;
  }
}

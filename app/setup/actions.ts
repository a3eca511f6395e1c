"use server";

import { resultOf } from "@/app/_server/action-result";
import type { ActionResult } from "@/components/ui/action-result";
import { completeSetup, type SetupInput } from "@/lib/access/users/complete-setup";
import { actorOf, type User } from "@/lib/access/users/user";
import { currentServices } from "@/lib/cli/current-services";
import { installSample } from "@/lib/sample/install-sample";

export async function completeSetupAction(
  input: SetupInput,
  withSample: boolean,
): Promise<ActionResult<User>> {
  const services = currentServices();
  return resultOf(async () => {
    const admin = await completeSetup(services, input);
    // The link is spent, so nothing may fail the set-up now. The overview offers the sample again.
    if (withSample) {
      await installSample(services, actorOf(admin), {}).catch((error: unknown) =>
        services.log.warn({ err: error }, "Cannot ask for the sample workspace"),
      );
    }
    return admin;
  });
}

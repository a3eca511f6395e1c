import type { z } from "zod";
import type { ActionResult } from "@/components/ui/action-result";
import type { Actor } from "@/lib/access/actor";
import { actorOf } from "@/lib/access/users/user";
import type { Verb } from "@/lib/access/verb";
import { currentServices } from "@/lib/cli/current-services";
import { Refusal } from "@/lib/platform/refusal";
import { resultOf } from "./action-result";
import { signedInUser } from "./current-actor";

export type ResultOf<V extends (...args: never[]) => unknown> = Promise<ActionResult<Awaited<ReturnType<V>>>>;

export async function signedInActor(): Promise<Actor> {
  const user = await signedInUser();
  // A redirect would throw away whatever the form holds.
  if (!user) throw new Refusal(401, "session.signed_out");
  return actorOf(user);
}

/** Runs a verb for a server action, as the signed-in user. */
export function perform<Input extends z.ZodType, Output>(
  verb: Verb<ReturnType<typeof currentServices>, Input, Output>,
  input: z.input<Input>,
): Promise<ActionResult<Output>> {
  return resultOf(async () => verb(currentServices(), await signedInActor(), input));
}

/** The server action that only runs a verb. */
export function serverAction<Input extends z.ZodType, Output>(
  verb: Verb<ReturnType<typeof currentServices>, Input, Output>,
): (input: z.input<Input>) => Promise<ActionResult<Output>> {
  return async (input) => perform(verb, input);
}

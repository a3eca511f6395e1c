import type { z } from "zod";
import type { Platform } from "@/lib/platform/platform";
import { parseInput, Refusal } from "@/lib/platform/refusal";
import type { Actor } from "./actor";
import type { AdminPermission, Permission } from "./permissions";
import { demandScope, type Scope } from "./teams/scope";
import { whyNot } from "./why-not";

export type InputOf<V extends { input: z.ZodType }> = z.input<V["input"]>;

export type Verb<Needs, Input extends z.ZodType, Output> = {
  (services: Needs, actor: Actor, input: z.input<Input>): Promise<Output>;
  access: Permission;
  input: Input;
};

/** Admins are members of every team, so a verb that is theirs alone needs no scope. */
type Rule<Input> =
  { access: AdminPermission; scope?: undefined } | { access: Permission; scope: Scope<Input> };

export function demand(actor: Actor, permission: Permission): void {
  const reason = whyNot(actor.role, permission);
  if (reason) throw new Refusal(403, reason);
}

/**
 * Defines something that an actor can do or read. Routes, pages and server actions all call the result,
 * so none of them can skip the permission, the team's boundary or the validation.
 */
export function verb<Needs extends Pick<Platform, "db">, Input extends z.ZodType, Output>(
  definition: Rule<NoInfer<z.output<Input>>> & {
    input: Input;
    run: (services: Needs, actor: Actor, input: z.output<Input>) => Promise<Output> | Output;
  },
): Verb<Needs, Input, Output> {
  const { access, scope, input: schema, run } = definition;
  const guarded = async (services: Needs, actor: Actor, given: z.input<Input>): Promise<Output> => {
    demand(actor, access);
    const input = parseInput(schema, given);
    if (scope) await demandScope(services.db, actor, scope, input);
    return run(services, actor, input);
  };
  return Object.assign(guarded, { access, input: schema });
}

import type { z } from "zod";
import { parseInput, Refusal } from "@/lib/platform/refusal";
import type { Actor } from "./actor";
import type { Permission } from "./permissions";
import { whyNot } from "./why-not";

export type InputOf<V extends { input: z.ZodType }> = z.input<V["input"]>;

export type Verb<Needs, Input extends z.ZodType, Output> = {
  (services: Needs, actor: Actor, input: z.input<Input>): Promise<Output>;
  access: Permission;
  input: Input;
};

export function demand(actor: Actor, permission: Permission): void {
  const reason = whyNot(actor.role, permission);
  if (reason) throw new Refusal(403, reason);
}

/**
 * Defines something that an actor can do or read. Routes, pages and server actions all call the result,
 * so none of them can skip the permission or the validation.
 */
export function verb<Needs, Input extends z.ZodType, Output>(definition: {
  access: Permission;
  input: Input;
  run: (services: Needs, actor: Actor, input: z.output<Input>) => Promise<Output> | Output;
}): Verb<Needs, Input, Output> {
  const guarded = async (services: Needs, actor: Actor, input: z.input<Input>): Promise<Output> => {
    demand(actor, definition.access);
    return definition.run(services, actor, parseInput(definition.input, input));
  };
  return Object.assign(guarded, { access: definition.access, input: definition.input });
}

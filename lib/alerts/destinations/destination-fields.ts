import { z } from "zod";
import { ALERT_TYPES } from "@/lib/alerts/alert-types";
import { whyUnusable } from "@/lib/connectors/choose-connection";
import type { Connections } from "@/lib/connectors/connections";
import { rule, sayAt } from "@/lib/platform/message";
import { type FieldProblem, invalidInput } from "@/lib/platform/refusal";
import { nameSchema } from "@/lib/platform/text";
import { mailboxesSchema } from "@/lib/skills/steps/mailboxes";

export const eventsSchema = z.array(z.enum(ALERT_TYPES)).min(1, rule("destination.no_events")).max(50);

const urlSchema = z
  .string()
  .trim()
  .max(2_000)
  .refine((text) => /^https?:\/\/\S+$/i.test(text) && URL.canParse(text), {
    ...rule("input.bad_url"),
    abort: true,
  })
  .refine((text) => {
    const { username, password } = new URL(text);
    return !(username || password);
  }, rule("destination.login_in_url"));

export const targetFields = {
  url: urlSchema.optional().describe("For a webhook. It is stored encrypted, and never shown again."),
  connection: nameSchema.optional().describe("For email: the email connection to send through."),
  to: mailboxesSchema
    .refine(({ length }) => length > 0, rule("destination.no_recipients"))
    .transform((mailboxes) => [...new Set(mailboxes.map(({ address }) => address))])
    .optional()
    .describe("For email."),
};

type Target = { url?: string; connection?: string; to?: string[] };

/** Refuses the fields of the other type and, for a new destination, the lack of its own. */
export function checkTarget(connections: Connections, type: string, target: Target, isNew: boolean): void {
  const problems: FieldProblem[] = [];
  for (const path of ["url", "connection", "to"] as const) {
    const belongs = (path === "url") === (type === "webhook");
    if (belongs && isNew && !target[path]) problems.push(sayAt(path, "input.required"));
    if (!belongs && target[path]) {
      problems.push(sayAt(path, "destination.foreign_field", { type, path }));
    }
  }
  const unusable =
    type === "email" && target.connection && whyUnusable(connections, target.connection, "email");
  if (unusable) problems.push(sayAt("connection", unusable));
  if (problems.length > 0) throw invalidInput(problems);
}

import { z } from "zod";
import { rule, say } from "@/lib/platform/message";
import { shorten } from "@/lib/platform/shorten";

export type Mailbox = { name: string; address: string };

export const MAX_RECIPIENTS = 50;

const ATOM = "[\\p{L}\\p{N}!#$%&'*+/=?^_`{|}~-]+";
const LABEL = "[\\p{L}\\p{N}-]{1,63}";
const ADDRESS = new RegExp(`^${ATOM}(\\.${ATOM})*@(localhost|${LABEL}(\\.${LABEL})+)$`, "u");
const NAMED = /^(?:"([^"]*)"\s*|([^"<>@]*))<([^<>]*)>$/;
const ENTRY = /(?:"[^"]*"|[^,;，；、])+/g;

/** Strict on purpose: a lenient parser reads two addresses with no comma between them as one and a name. */
export function readMailbox(text: string): Mailbox | undefined {
  if (text.length > 500 || /[\p{Cc}\u2028\u2029]/u.test(text)) return undefined;
  const [, quoted, bare, bracketed = text] = NAMED.exec(text) ?? [];
  const address = bracketed.trim();
  if (address.length > 254 || !ADDRESS.test(address)) return undefined;
  return { name: (quoted ?? bare ?? "").trim(), address };
}

export function showMailbox({ name, address }: Mailbox): string {
  return name ? `${name} <${address}>` : address;
}

const entriesSchema = z.string().max(10_000);

/** One address, several with commas between them, or a list. */
export const mailboxesSchema = z
  .union(
    [entriesSchema, z.array(entriesSchema).max(MAX_RECIPIENTS)],
    rule("email.bad_addresses", { max: MAX_RECIPIENTS }),
  )
  .transform((given, context): Mailbox[] => {
    const entries = [given].flat().flatMap((text) => text.match(ENTRY) ?? []);
    return entries.flatMap((entry) => {
      const mailbox = readMailbox(entry.trim());
      if (mailbox || !entry.trim()) return mailbox ?? [];
      const said = say("email.bad_address", { entry: JSON.stringify(shorten(entry.trim(), 80)) });
      context.addIssue({ code: "custom", message: said.message, said });
      return [];
    });
  })
  .refine(
    ({ length }) => length <= MAX_RECIPIENTS,
    rule("email.too_many_addresses", { max: MAX_RECIPIENTS }),
  );

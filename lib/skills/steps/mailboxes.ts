import { z } from "zod";
import { shorten } from "@/lib/platform/text";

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
  .union([entriesSchema, z.array(entriesSchema).max(MAX_RECIPIENTS)], {
    error: `Give an address, or a list of up to ${MAX_RECIPIENTS}.`,
  })
  .transform((given, context): Mailbox[] => {
    const entries = [given].flat().flatMap((text) => text.match(ENTRY) ?? []);
    return entries.flatMap((entry) => {
      const mailbox = readMailbox(entry.trim());
      if (mailbox || !entry.trim()) return mailbox ?? [];
      context.addIssue(
        `${JSON.stringify(shorten(entry.trim(), 80))} is not an email address. Use ada@example.com or Ada <ada@example.com>, with commas between several.`,
      );
      return [];
    });
  })
  .refine(({ length }) => length <= MAX_RECIPIENTS, `Use at most ${MAX_RECIPIENTS} addresses.`);

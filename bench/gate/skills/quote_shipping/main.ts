import type { Context } from "skillyard";

type Input = { country: string; grams: number; insured: boolean };
type Carrier = { name: string; base: number; per_kilo: number; max_grams: number; days: number };

const HOUR_MS = 3_600_000;
const INSURANCE = 350;

export async function run({ country, grams, insured }: Input, ctx: Context<Input>): Promise<object> {
  ctx.assert(country !== "AQ", "Nothing is shipped there.");
  const { body: carriers } = await ctx.http<Carrier[]>({
    path: "/carriers",
    query: { country, currency: "EUR" },
  });
  const kilos = Math.ceil(grams / 1000);
  const offers = carriers
    .filter((carrier) => grams <= carrier.max_grams)
    .map((carrier) => ({
      carrier: carrier.name,
      cents: carrier.base + kilos * carrier.per_kilo + (insured ? INSURANCE : 0),
      days: kilos > 28 ? carrier.days + 2 : carrier.days,
    }))
    .sort((one, other) => one.cents - other.cents);
  const expires = new Date(Date.now() + 48 * HOUR_MS).toISOString();
  return { offers, expires, terms: `Quote ${crypto.randomUUID()} for ${kilos} kg holds until ${expires}.` };
}

import type { Context } from "skillyard";

type Input = { customer: string; euros: number; cvc: string };
type Customer = { name: string; card: string; country: string; blocked: boolean };

const FIXED_FEE = 25;
const REVIEW_FROM = 450_000;

function feeOn(cents: number, country: string): number {
  return FIXED_FEE + Math.round(cents * (country === "DE" ? 0.014 : 0.029));
}

export async function run(input: Input, ctx: Context<Input>): Promise<object> {
  const { body: customer } = await ctx.http<Customer>({ path: `/customers/${input.customer}` });
  if (customer.blocked) ctx.fail(`${customer.name} is blocked. Ask billing.`);
  const cents = Math.round(input.euros * 100);
  const fee = feeOn(cents, customer.country);
  const charge = await ctx.http<{ id: string }>({
    method: "POST",
    path: "/charges",
    headers: { "idempotency-key": crypto.randomUUID() },
    body: {
      card: customer.card,
      cvc: input.cvc,
      amount: cents + fee,
      statement: `Charged ${input.euros} EUR at ${new Date().toISOString()}, with a fee of ${fee} cents`,
    },
  });
  if (cents >= REVIEW_FROM) {
    await ctx.http({ method: "POST", path: "/reviews", body: { charge: charge.body.id, cents } });
  }
  return { charge: charge.body.id, cents, fee };
}

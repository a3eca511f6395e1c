import type { Context } from "skillyard";

type Input = { customer: string; euros: number };
type Customer = { name: string; email: string; orders: number };

const DAY_MS = 86_400_000;

function newCode(): string {
  return `GIFT-${Math.floor(100_000 + Math.random() * 900_000)}`;
}

export async function run(input: Input, ctx: Context<Input>): Promise<object> {
  const { body: customer } = await ctx.http<Customer>({
    connection: "shop",
    path: `/customers/${input.customer}`,
  });
  const most = customer.orders >= 10 ? 100 : 50;
  ctx.assert(input.euros <= most, `This customer's vouchers go up to ${most} euros.`);
  const code = newCode();
  const expires = new Date(Date.now() + 90 * DAY_MS).toISOString();
  await ctx.http({
    connection: "shop",
    method: "PUT",
    path: `/vouchers/${code}`,
    body: { customer: input.customer, cents: input.euros * 100, uses: 1, expires },
  });
  await ctx.email({
    connection: "sample_mail",
    to: customer.email,
    subject: "Your voucher",
    text: `Dear ${customer.name}, the code ${code} is worth ${input.euros} euros until ${expires}.`,
  });
  return { code, expires };
}

import type { Context } from "skillyard";

type Input = { sku: string; quantity: number };
type Cart = { counts: Record<string, number> };

const MOST_OF_ONE = 100;

export async function run({ sku, quantity }: Input, ctx: Context<Input>): Promise<object> {
  const { body: prices } = await ctx.http<Record<string, number>>({ path: "/prices" });
  const cart = await ctx.recall<Cart>("cart");
  const count = (cart?.counts[sku] ?? 0) + quantity;
  if (count > MOST_OF_ONE) ctx.fail(`A cart holds at most ${MOST_OF_ONE} of one product.`);
  const counts = { ...cart?.counts, [sku]: count };
  const cents = Object.entries(counts).reduce((sum, [each, held]) => sum + held * (prices[each] ?? 0), 0);
  await ctx.remember("cart", {
    counts,
    cents,
    last: `Added ${quantity} of ${sku} at ${new Date().toISOString()}`,
  });
  return { count, cents, free_shipping: cents >= 5000 };
}

import type { Context } from "skillyard";

type Input = { supplier: number; below: number };
type Product = { sku: string; stock: number; cost: number };

const PACK = 12;
const BUDGET = 330_000;

const LOW = `
  SELECT sku, stock, cost FROM products
  WHERE supplier = $1 AND stock < $2 AND cost > 0 ORDER BY stock, sku LIMIT 2`;

const ORDER = "INSERT INTO purchases (batch, sku, quantity) VALUES ($1, $2, $3)";

export async function run({ supplier, below }: Input, ctx: Context<Input>): Promise<object> {
  const { rows } = await ctx.sql<Product>({ query: LOW, values: [supplier, below] });
  const lines = rows.map((product) => {
    const quantity = Math.ceil((below - product.stock) / PACK) * PACK;
    return { sku: product.sku, quantity, cents: quantity * product.cost };
  });
  const total = lines.reduce((sum, line) => sum + line.cents, 0);
  ctx.assert(total <= BUDGET, `It would cost ${total} cents, which is over the budget.`);
  const batch = crypto.randomUUID();
  for (const line of lines) {
    await ctx.sql({ query: ORDER, values: [batch, line.sku, line.quantity] });
  }
  return { batch, lines, total };
}

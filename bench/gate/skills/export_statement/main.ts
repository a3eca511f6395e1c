import type { Context } from "skillyard";

type Order = { number: string; total: number; paid: boolean };

export async function fetch_orders({ numbers }: { numbers: string[] }, ctx: Context): Promise<Order[]> {
  ctx.assert(numbers.length > 0, "Name at least one order.");
  const answers = await Promise.all(numbers.map((number) => ctx.http<Order>({ path: `/orders/${number}` })));
  return answers.map((answer) => answer.body);
}

export function write_table({ orders }: { orders: Order[] }, ctx: Context): { text: string; owed: number } {
  const owed = orders.filter((order) => !order.paid).reduce((sum, order) => sum + order.total, 0);
  const rows = orders.map(
    (order) => `${order.number},${order.total.toFixed(2)},${order.paid ? "paid" : "open"}`,
  );
  const heading = `# ${ctx.input.customer} owes ${owed} EUR as of ${new Date().toISOString()}`;
  return { text: [heading, "order,total,state", ...rows].join("\n"), owed };
}

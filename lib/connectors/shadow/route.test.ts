import { expect, test } from "vitest";
import { definitionSchema } from "@/lib/skills/document";
import { Routes } from "./route";

// biome-ignore lint/suspicious/noTemplateCurlyInString: it is a skill's source.
const main = "http(`/v2/orders/${id}/${done ? 'close' : 'open'}`, `/invoice-${n}`, { do: \"cancel\" })";
const examples = [{ input: { name: "alice" } }];
const routes = new Routes([
  definitionSchema.parse({ name: "a", description: "A.", files: { "main.ts": main }, examples }),
]);
const http = (params) => ({ action: "http", connection: "shop", params });

test.each([
  [http({ path: "/v2/orders/1042/close" }), "GET shop /v2/orders/{}/close"],
  [http({ path: "v2/orders/alice/open?page=2" }), "GET shop /v2/orders/{}/open"],
  [http({ path: "/invoice-7" }), "GET shop /invoice-{}"],
  [http({ path: "/v2", query: { do: "cancel", id: "x1" } }), "GET shop /v2?do=cancel"],
  [{ action: "http", params: { url: "https://example.com/orders/7" } }, "GET example.com /orders/{}"],
  [{ action: "sql", connection: "db", params: { query: 'SELECT 1 FROM "notes" n' } }, "select db notes"],
  [{ action: "email", connection: "mail", params: { to: "a@example.com" } }, "email mail"],
])("a route keeps what its author wrote, and no value: %j", (request, route) => {
  expect(routes.ofRead(request)).toBe(route);
});

test.each([
  ["Refunds stop at 500.", "Refunds stop at 500."],
  ["No order for ann@example.com here.", "No order for…"],
  ["Something else.", ""],
])("of the message %j, only what its author wrote is kept", (message, kept) => {
  const result = ["Refunds stop at 500.", "No order for {{ input.email }} here."];
  expect(
    new Routes([definitionSchema.parse({ name: "a", description: "A.", result })]).writtenStartOf(message),
  ).toBe(kept);
});

import type { Named } from "@/lib/sample/story/choose-names";
import { PRODUCTS } from "@/lib/sample/story/shop";
import type { SkillDocumentInput } from "@/lib/skills/document";
import { foundIn, query, rows } from "./parts";

const MONSTERA = { sku: "FW-101", name: "Monstera", price: 23 };

const SEARCH_CODE = `const NAMES = ${JSON.stringify(PRODUCTS, null, 2)};

export function run(input: { name: string }) {
  const products = NAMES.map((name, at) => ({ sku: "FW-" + (101 + at), name, price: 6 + (((at + 1) * 17) % 43) }));
  return { products: products.filter(({ name }) => name.toLowerCase().includes(input.name.toLowerCase())) };
}
`;

function forSales(named: Named): Partial<SkillDocumentInput> {
  return { owner: "Storefront", tags: ["catalogue"], allowed_agents: [named("sales")] };
}

export function searchProducts(named: Named): SkillDocumentInput {
  return {
    ...forSales(named),
    name: named("search_products"),
    description: "Searches the products by name, and gives each price.",
    trigger: {
      examples: [
        "Do you sell a monstera?",
        "Find a ceramic pot",
        "Search for pruning shears",
        "What is the price of lavender?",
      ],
    },
    input_schema: { name: { type: "string", required: true, description: "Part of a product's name." } },
    files: { "main.ts": SEARCH_CODE },
    tests: [
      {
        name: "one match",
        input: { name: "monst" },
        expect: { output: { products: [MONSTERA] } },
      },
    ],
  };
}

/** Another team's skill for the same job: the overlapping pair. */
export function findProduct(named: Named): SkillDocumentInput {
  return {
    ...searchProducts(named),
    name: named("find_product"),
    description: "Finds products by name, and gives each price.",
    owner: "Marketing",
    trigger: {
      examples: [
        "Do you sell a peace lily?",
        "Find a terracotta pot",
        "Search for a grow light",
        "What is the price of an olive tree?",
      ],
    },
    tests: [],
  };
}

export function checkStock(named: Named): SkillDocumentInput {
  return {
    ...forSales(named),
    name: named("check_stock"),
    description: "Counts how many of a product are in stock at the warehouse.",
    owner: "Logistics",
    allowed_agents: [named("sales"), named("back_office")],
    trigger: {
      examples: ["Is it in stock?", "How many are left?", "Is this sold out?", "Check the stock of FW-101"],
    },
    input_schema: {
      sku: { type: "string", required: true, pattern: "^FW-\\d{3}$", description: "Such as FW-101." },
    },
    steps: [
      {
        ...query(named, "warehouse", "SELECT warehouse_count({{ input.sku }}) AS count"),
        retry: { attempts: 3, backoff_ms: 10 },
        timeout_ms: 10_000,
      },
    ],
    result: { in_stock: "{{ steps.warehouse.rows[0].count }}" },
    tests: [
      {
        name: "some left",
        input: { sku: "FW-101" },
        responses: { warehouse: rows({ count: 7 }) },
        expect: { output: { in_stock: 7 } },
      },
    ],
  };
}

/** With a `surcharge`, the version whose answers differ, so that its rollout waits for a person. */
export function deliveryQuote(named: Named, surcharge = 0): SkillDocumentInput {
  const rate = `courier_rate({{ input.zone }}, {{ input.kilos }})${surcharge ? ` + ${surcharge}` : ""}`;
  return {
    ...forSales(named),
    name: named("delivery_quote"),
    description: "Quotes the cost of delivery, by zone and weight.",
    owner: "Logistics",
    tags: ["delivery"],
    trigger: {
      examples: ["How much is delivery?", "What does shipping cost?", "Quote delivery to the islands"],
    },
    input_schema: {
      zone: {
        type: "string",
        required: true,
        enum: ["city", "country", "islands"],
        description: "Where it goes.",
      },
      kilos: { type: "number", required: true, description: "The basket's weight." },
    },
    steps: [
      {
        ...query(named, "courier", `SELECT ${rate} AS euros`),
        timeout_ms: 10_000,
        fallback: rows({ euros: 19 }),
      },
    ],
    result: { euros: "{{ steps.courier.rows[0].euros }}" },
    tests: [
      {
        name: "in the city",
        input: { zone: "city", kilos: 2 },
        responses: { courier: rows({ euros: 5 }) },
        expect: { output: { euros: 5 } },
      },
    ],
  };
}

/** Without `foldsCase`, the bad rollout: it passes its test, and fails every code typed in lower case. */
export function checkDiscount(named: Named, foldsCase = true): SkillDocumentInput {
  const code = foldsCase ? "upper({{ input.code }})" : "{{ input.code }}";
  return {
    ...forSales(named),
    name: named("check_discount"),
    description: "Checks a discount code, and says what it saves.",
    owner: "Marketing",
    tags: ["checkout"],
    trigger: { examples: ["Is this discount code valid?", "Apply my voucher code", "Does my coupon work?"] },
    input_schema: {
      code: { type: "string", required: true, description: "As the customer typed it." },
      basket: { type: "number", required: true, description: "The basket's total, in euros." },
    },
    steps: [
      query(
        named,
        "discount",
        `SELECT percent * {{ input.basket }}::float / 100 AS saves FROM discounts WHERE code = ${code}`,
      ),
      foundIn("discount", "This code is not valid."),
    ],
    result: { saves: "{{ steps.discount.rows[0].saves }}" },
    tests: [
      {
        name: "a valid code",
        input: { code: "SPRING10", basket: 50 },
        responses: { discount: rows({ saves: 5 }) },
        expect: { output: { saves: 5 } },
      },
    ],
  };
}

export function salesReport(named: Named): SkillDocumentInput {
  return {
    name: named("sales_report"),
    description: "Adds up revenue by sales channel.",
    owner: "Finance",
    tags: ["reports"],
    allowed_agents: [named("back_office")],
    trigger: { examples: ["Revenue by channel", "Run the sales report", "How are sales doing?"] },
    steps: [
      query(named, "totals", "SELECT channel, sum(total)::int AS revenue FROM orders GROUP BY 1 ORDER BY 1"),
    ],
    result: { channels: "{{ steps.totals.rows }}" },
    tests: [{ name: "one channel", responses: { totals: rows({ channel: "web", revenue: 90 }) } }],
  };
}

import type { JsonObject } from "@/lib/platform/json";
import type { Dice } from "./dice";
import { type AgentName, DISCOUNT_CODES, FIRST_ORDER, NEW_CARRIER_ORDERS, ORDERS, PRODUCTS } from "./shop";

/** One user's request: the agent may search for it, and then calls `skill` with each of `attempts` in turn. */
export type Visit = { agent: AgentName; search?: string; skill?: string; attempts: JsonObject[] };

type Errand = {
  agent: AgentName;
  skill: string;
  /** How often it comes up on a working day. */
  perDay: number;
  requests: string[];
  input: (dice: Dice) => JsonObject;
  /** Ways in which a model gets the input wrong. The runtime repairs some, and refuses the others. */
  repairable?: (input: JsonObject) => JsonObject;
  wrong?: (input: JsonObject) => JsonObject;
};

const SHARE = { searched: 0.4, repairable: 0.08, wrong: 0.04, unknownOrder: 0.02 };

function anOrder(dice: Dice): JsonObject {
  const id = FIRST_ORDER + dice.below(ORDERS - NEW_CARRIER_ORDERS);
  return { order_id: dice.roll() < SHARE.unknownOrder ? id * 10 : id };
}

const ABOUT_AN_ORDER = {
  agent: "support",
  input: anOrder,
  repairable: ({ order_id }) => ({ order_id: `${order_id}` }),
  wrong: ({ order_id }) => ({ order_id: `#${order_id}` }),
} satisfies Partial<Errand>;

const ABOUT_A_PRODUCT = {
  agent: "sales",
  requests: [
    "Do you sell a snake plant?",
    "Find a watering can",
    "What is the price of a fiddle-leaf fig?",
    "Search for potting compost",
    "Find a product by name",
    "Price of a big pot",
  ],
  input: (dice) => ({ name: dice.pick(PRODUCTS).toLowerCase() }),
} satisfies Partial<Errand>;

const ABOUT_STOCK = {
  skill: "check_stock",
  requests: [
    "Is the olive tree in stock?",
    "How many are left in the warehouse?",
    "Are the shears sold out?",
  ],
  input: (dice) => ({ sku: `FW-${101 + dice.below(PRODUCTS.length)}` }),
  wrong: ({ sku }) => ({ sku: `${sku}`.replace("FW-", "") }),
} satisfies Partial<Errand>;

const TRACKING: Errand = {
  ...ABOUT_AN_ORDER,
  skill: "track_parcel",
  perDay: 10,
  requests: [
    "Where is my parcel now?",
    "Track the package for me",
    "My parcel has not come",
    "Which carrier has my parcel?",
  ],
};

export const ERRANDS: Errand[] = [
  {
    ...ABOUT_AN_ORDER,
    skill: "order_status",
    perDay: 22,
    requests: [
      "Check my order status",
      "Has the order shipped?",
      "Is my order packed yet?",
      "Status of my last order",
      "Has my order been delivered?",
    ],
  },
  TRACKING,
  {
    agent: "support",
    skill: "return_policy",
    perDay: 3,
    requests: ["How do returns work?", "Can I exchange this plant?"],
    input: () => ({}),
  },
  { ...ABOUT_A_PRODUCT, skill: "search_products", perDay: 8 },
  { ...ABOUT_A_PRODUCT, skill: "find_product", perDay: 6 },
  { ...ABOUT_STOCK, agent: "sales", perDay: 4 },
  { ...ABOUT_STOCK, agent: "back_office", perDay: 3 },
  {
    agent: "sales",
    skill: "delivery_quote",
    perDay: 6,
    requests: ["What does delivery cost?", "Shipping cost to the islands", "Quote delivery for my basket"],
    input: (dice) => ({
      zone: dice.pick(["city", "city", "country", "country", "islands"]),
      kilos: (5 + dice.below(150)) / 10,
    }),
    repairable: (input) => ({ ...input, kilos: `${input.kilos}` }),
    wrong: ({ kilos = 1 }) => ({ zone: "abroad", kilos }),
  },
  {
    agent: "sales",
    skill: "check_discount",
    perDay: 7,
    requests: ["Is my discount code still valid?", "Use this voucher", "Try my coupon code"],
    input: (dice) => {
      const code = dice.pick(DISCOUNT_CODES);
      return { code: dice.roll() < 0.7 ? code.toLowerCase() : code, basket: 15 + dice.below(200) };
    },
    wrong: ({ code = "" }) => ({ code }),
  },
  {
    agent: "back_office",
    skill: "sales_report",
    perDay: 3,
    requests: ["Sales report", "Revenue per channel"],
    input: () => ({}),
  },
];

/** What users keep asking for, and no skill does. */
export const UNMET: { agent: AgentName; requests: string[] }[] = [
  {
    agent: "support",
    requests: [
      "Change address",
      "I moved house, update my address",
      "Wrong address, change it",
      "Update my address",
    ],
  },
  {
    agent: "sales",
    requests: ["Buy gift cards", "Gift card balance", "Email gift cards", "Redeem gift card"],
  },
  {
    agent: "support",
    requests: [
      "Leaves turning yellow",
      "Yellow leaves on my fern",
      "Why are the leaves yellow and drooping?",
      "Drooping leaves with brown tips",
    ],
  },
];

export function visitFor({ agent, skill, requests, input, repairable, wrong }: Errand, dice: Dice): Visit {
  const search = dice.roll() < SHARE.searched ? dice.pick(requests) : undefined;
  const meant = input(dice);
  const luck = dice.roll();
  // A model that is told what was wrong tries again.
  if (wrong && luck < SHARE.wrong) return { agent, skill, search, attempts: [wrong(meant), meant] };
  const sent = repairable && luck > 1 - SHARE.repairable ? repairable(meant) : meant;
  return { agent, skill, search, attempts: [sent] };
}

export function visitAboutNewCarrier(dice: Dice): Visit {
  const order_id = FIRST_ORDER + ORDERS - 1 - dice.below(NEW_CARRIER_ORDERS);
  return { ...visitFor(TRACKING, dice), attempts: [{ order_id }] };
}

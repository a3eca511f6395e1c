import type { Named } from "@/lib/sample/story/choose-names";
import type { SkillDocumentInput } from "@/lib/skills/document";
import { foundIn, ORDER_ID, query, rows } from "./parts";

const ORDER = { id: 10234, status: "shipped", total: 48, carrier: "Swiftline", email: "kim@example.com" };

function forSupport(named: Named): Partial<SkillDocumentInput> {
  return { owner: "Customer care", tags: ["orders"], allowed_agents: [named("support")] };
}

/** Only other skills call it, which is why it is no zombie. */
export function loadOrder(named: Named): SkillDocumentInput {
  return {
    name: named("load_order"),
    description: "Loads one record for the other skills.",
    owner: "Platform",
    input_schema: ORDER_ID,
    steps: [
      query(named, "order", "SELECT * FROM orders WHERE id = {{ input.order_id }}"),
      foundIn("order", "There is no order {{ input.order_id }}."),
    ],
    result: "{{ steps.order.rows[0] }}",
    tests: [{ name: "a known order", input: { order_id: 10234 }, responses: { order: rows(ORDER) } }],
  };
}

/** With `columns`, the leaner query of the good rollout. */
export function orderStatus(named: Named, columns = "*"): SkillDocumentInput {
  return {
    ...forSupport(named),
    name: named("order_status"),
    description: "Tells the status of an order: packed, shipped or delivered.",
    not_for: ["Refunds"],
    trigger: {
      patterns: ["order status"],
      examples: [
        "What is the status of my order?",
        "Has my order shipped yet?",
        "Is order 10234 packed?",
        "Was my order delivered?",
      ],
    },
    input_schema: ORDER_ID,
    steps: [
      {
        ...query(named, "order", `SELECT ${columns} FROM orders WHERE id = {{ input.order_id }}`),
        retry: 1,
        timeout_ms: 10_000,
      },
      foundIn("order", "There is no order {{ input.order_id }}. Ask the customer to check the number."),
    ],
    result: { status: "{{ steps.order.rows[0].status }}", total: "{{ steps.order.rows[0].total }}" },
    examples: [
      { request: "Has 10234 shipped?", input: { order_id: 10234 }, output: { status: "shipped", total: 48 } },
    ],
    tests: [
      {
        name: "a shipped order",
        input: { order_id: 10234 },
        responses: { order: rows(ORDER) },
        expect: { output: { status: "shipped" } },
      },
      {
        name: "an unknown order",
        input: { order_id: 1 },
        responses: { order: rows() },
        expect: { error: { kind: "business" } },
      },
    ],
  };
}

export function trackParcel(named: Named): SkillDocumentInput {
  return {
    ...forSupport(named),
    name: named("track_parcel"),
    description: "Asks the carrier where a parcel is now.",
    tags: ["orders", "delivery"],
    owner: "Logistics",
    trigger: {
      examples: [
        "Where is my parcel?",
        "Track my package",
        "Is the parcel out for delivery?",
        "The courier has not come",
      ],
    },
    input_schema: ORDER_ID,
    steps: [
      query(named, "order", "SELECT carrier FROM orders WHERE id = {{ input.order_id }}"),
      foundIn("order", "There is no order {{ input.order_id }}."),
      {
        ...query(
          named,
          "ask_carrier",
          "SELECT carrier_feed({{ steps.order.rows[0].carrier }}, {{ input.order_id }}) AS place",
        ),
        depends_on: ["found"],
      },
    ],
    result: { carrier: "{{ steps.order.rows[0].carrier }}", place: "{{ steps.ask_carrier.rows[0].place }}" },
    tests: [
      {
        name: "a parcel on its way",
        input: { order_id: 10234 },
        responses: { order: rows(ORDER), ask_carrier: rows({ place: "On its way" }) },
        expect: { output: { place: "On its way" } },
      },
    ],
  };
}

export function refundOrder(named: Named): SkillDocumentInput {
  return {
    ...forSupport(named),
    name: named("refund_order"),
    description: "Refunds an order in full, and emails the customer.",
    trigger: { examples: ["I want my money back", "Please refund me", "Refund this order"] },
    effect: "destructive",
    input_schema: {
      ...ORDER_ID,
      reason: { type: "string", required: true, description: "Why, in the customer's words." },
    },
    steps: [
      {
        id: "order",
        action: "skill",
        params: { name: named("load_order"), input: { order_id: "{{ input.order_id }}" } },
      },
      {
        id: "notify",
        action: "email",
        connection: named("shop_mail"),
        params: {
          to: "{{ steps.order.email }}",
          subject: "Your refund for order {{ input.order_id }} (sample)",
          text: "We are sorry. Your refund of {{ steps.order.total }} euros will reach you within five days.\n\nYou told us: {{ input.reason }}",
        },
      },
    ],
    result: { refunded: "{{ steps.order.total }}" },
  };
}

export function returnPolicy(named: Named): SkillDocumentInput {
  return {
    ...forSupport(named),
    name: named("return_policy"),
    description: "Explains the policy on returns and exchanges.",
    tags: ["policies"],
    trigger: { examples: ["Can I return a plant?", "What is your returns policy?", "Can I exchange a pot?"] },
    instructions: [
      "# Returns",
      "- Pots, tools and lights can be returned unused within 30 days.",
      "- A plant that arrives damaged is refunded or replaced. Ask for a photo taken within two days.",
      "- Opened compost cannot be returned.",
      "- An exchange is a return and a new order. We pay for the second delivery.",
    ].join("\n"),
  };
}

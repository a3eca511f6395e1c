import type { BenchDice } from "@/bench/gate/bench-dice";
import type { Subject } from "./subject";

const order = (dice: BenchDice): string => `A-${dice.between(1, 9_999)}`;
const customer = (dice: BenchDice): string => `C-${dice.between(1, 9_999)}`;
const sku = (dice: BenchDice): string => `SKU-${dice.between(1, 20)}`;

/** Their documents are in bench/gate/skills. */
export const SHOP_SUBJECTS: Subject[] = [
  {
    name: "refund_order",
    call: (dice) => ({
      input: {
        order: order(dice),
        amount: dice.mostly(dice.between(100, 54_000) / 100, 500, 500.5, 1_800, 0.5, 0),
        reason: dice.pick(["damaged", "late", "unwanted"]),
      },
    }),
  },
  {
    name: "charge_card",
    call: (dice) => ({
      input: {
        customer: customer(dice),
        euros: dice.mostly(dice.between(50, 90_000) / 100, 4_500, 4_999, 5_001, 0.2),
        cvc: `cvc-${dice.between(100, 999)}`,
      },
    }),
  },
  {
    name: "place_order",
    call: (dice) => ({
      input: {
        customer: customer(dice),
        lines: dice.several(3, () => ({ sku: sku(dice), quantity: dice.mostly(dice.between(1, 5), 20, 21) })),
      },
    }),
  },
  {
    name: "quote_shipping",
    call: (dice) => ({
      input: {
        country: dice.mostly(dice.pick(["DE", "FR", "GB", "JP"]), "AQ"),
        grams: dice.mostly(dice.between(1, 30_000), 2_000, 20_000, 31_000),
        insured: dice.roll() < 0.2,
      },
    }),
  },
  {
    name: "transfer_credit",
    call: (dice) => {
      const from = dice.between(1, 200);
      const cents = dice.mostly(dice.between(1, 30_000), 0, 50_000, 60_000);
      return { input: { from, to: dice.mostly(dice.between(1, 200), from), cents } };
    },
  },
  {
    name: "reorder_stock",
    call: (dice) => ({ input: { supplier: dice.below(30), below: dice.mostly(dice.between(1, 100), 120) } }),
  },
  {
    name: "stock_report",
    call: (dice) => ({
      input: { supplier: dice.below(30), min_cost: dice.mostly(dice.below(2_000), 0, 2_300) },
    }),
  },
  {
    name: "send_invoice",
    call: (dice) => ({ input: { order: order(dice), days: dice.mostly(dice.pick([14, 30, 60]), 3, 120) } }),
  },
  {
    name: "add_to_cart",
    memoryKey: "cart",
    call: (dice) => {
      const input = { sku: sku(dice), quantity: dice.mostly(dice.between(1, 40), 99, 100) };
      const counts = { [dice.pick([input.sku, sku(dice)])]: dice.between(1, 70) };
      return { input, remembered: dice.pick([{ counts }, undefined]) };
    },
  },
  {
    name: "return_item",
    nested: ["refund_order"],
    call: (dice) => ({
      input: {
        order: order(dice),
        price: dice.mostly(dice.between(5, 400), 3, 504, 700),
        days_owned: dice.between(0, 34),
        damaged: dice.roll() < 0.2,
      },
    }),
  },
  {
    name: "issue_voucher",
    random: /GIFT-\d{6}(?!\d)/,
    call: (dice) => ({
      input: { customer: customer(dice), euros: dice.mostly(dice.between(5, 60), 2, 100) },
    }),
  },
  {
    name: "export_statement",
    call: (dice) => ({
      input: {
        customer: customer(dice),
        orders: dice.mostly(
          dice.several(3, () => order(dice)),
          [],
          ["A-1", "A-2", "A-3", "A-4"],
        ),
      },
    }),
  },
];

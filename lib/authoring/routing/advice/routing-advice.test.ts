import fc from "fast-check";
import { expect, test } from "vitest";
import { descriptionAdvice } from "./description-advice";
import { routingAdvice } from "./routing-advice";
import { undescribedParameters } from "./undescribed-parameters";

const adviceOn = (description) => descriptionAdvice(description).map(({ message }) => message);

const FINE = { description: "Refund a paid order.", not_for: ["Tracking"], input_schema: {} };
const like = (similarity) => ({ name: "cancel_order", description: "", similarity });

test.each([
  "Refund an order.",
  "Convert a CSV file to JSON, and return it as a table.",
  "Answer questions about leave in English or Chinese.",
  "Reply to an email with a list of free slots.",
  "Format a date in the user's time zone.",
  "查询天气",
  "查询订单的物流状态，返回快递单号和预计送达时间。",
  "把会议记录整理成 Markdown 格式的纪要。",
])("%s needs no advice", (description) => expect(adviceOn(description)).toEqual([]));

test.each([
  "A helpful tool for various tasks.",
  "Handles data and other things",
  "TODO",
  "Orders",
  "处理各种相关任务的通用工具。",
  "这是一个用于获取信息的助手",
])("%s is vague", (description) => {
  expect(adviceOn(description)).toEqual([expect.stringContaining("too vague")]);
});

test.each([
  "Always respond in JSON.",
  "Respond in Markdown with bullet points.",
  "The output must be a table.",
  "Keep your answers under 50 words.",
  "Do not include any explanation.",
  "请以 JSON 格式输出。",
  "回答必须简洁，不要输出多余的解释。",
  "输出格式：表格",
])("%s is quoted as an output rule", (rule) => {
  for (const purpose of ["Look up an order's status. ", "查询订单状态。"]) {
    expect(adviceOn(purpose + rule)).toEqual([expect.stringContaining(`"${rule}" says how`)]);
  }
});

test.each(["Look up the status of one order. ", "查询一个订单的物流状态和送达时间。"])(
  "length is counted in words: %s",
  (sentence) => {
    expect(adviceOn(sentence.repeat(5))).toEqual([]);
    expect(adviceOn(sentence.repeat(15))).toEqual([expect.stringContaining("over 80 words")]);
  },
);

test("any text gets at most one piece of each kind of advice", () => {
  const property = fc.property(fc.string({ unit: "binary", maxLength: 300 }), (text) => {
    const advice = adviceOn(text);
    expect(new Set(advice).size).toBe(advice.length);
    expect(advice.join("").length).toBeLessThan(500);
  });
  fc.assert(property, { seed: 4, numRuns: 100 });
});

test("undescribed parameters are found inside objects and lists", () => {
  const properties = {
    id: { type: "string", description: " " },
    note: { type: "string", description: "For the customer." },
    size: { enum: ["small", "large"] },
    lines: { type: "array", items: { type: "object", properties: { sku: { type: "string" } } } },
    extra: { type: "object" },
  };
  expect(undescribedParameters({ properties }, "in")).toEqual([
    "in.properties.id",
    "in.properties.lines.items.properties.sku",
    "in.properties.extra",
  ]);
});

test("a look-alike is named when not_for is missing, or when the two are almost the same", () => {
  expect(routingAdvice(FINE, like(0.7))).toEqual([]);
  expect(routingAdvice({ ...FINE, not_for: [] }, like(0.7))).toEqual([
    {
      path: "not_for",
      code: expect.any(String),
      message: expect.stringContaining("competes with cancel_order"),
    },
  ]);
  expect(routingAdvice({ ...FINE, not_for: [] }, undefined)).toEqual([
    { path: "not_for", code: expect.any(String), message: expect.stringContaining("belong elsewhere") },
  ]);
  expect(routingAdvice(FINE, like(0.9))).toEqual([
    {
      path: "description",
      code: expect.any(String),
      message: expect.stringContaining("almost the same as cancel_order"),
    },
  ]);
});

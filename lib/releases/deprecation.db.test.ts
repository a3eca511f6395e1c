import { beforeAll, expect, test } from "vitest";
import { expectSoon } from "@/test/eventually";
import { shopStep, skillLab } from "@/test/skill-lab";

const lab = skillLab();
const deprecation = (method, name, body) => lab.server.admin(method, `/skills/${name}/deprecation`, { body });
const MAPPED = {
  successor: "pay_v2",
  input: { cents: "{{ input.euros * 100 }}" },
  output: { receipt: "{{ steps.successor.body.url }}" },
};

beforeAll(async () => {
  await lab.server.publish({ name: "pay", input_schema: { euros: { type: "number" } }, result: "old" });
  await lab.server.publish({
    name: "pay_v2",
    allowed_agents: ["lab"],
    steps: [shopStep("a", "POST /pay/{{ input.cents }}")],
  });
});

test.each([
  [{ successor: "gone" }, "successor"],
  [{ successor: "pay" }, "successor"],
  [{ ...MAPPED, input: { cents: "{{ input.dollars }}" } }, "input.cents"],
  [{ ...MAPPED, output: "{{ steps.other }}" }, "output"],
])("%j is refused", async (body, path) => {
  expect((await deprecation("PUT", "pay", body)).body.errors).toMatchObject([{ path }]);
});

test("the old name points to its successor, and runs it under the successor's rules", async () => {
  const outsider = await lab.server.agent("outsider");
  expect((await outsider.call("pay")).output).toBe("old");
  await deprecation("PUT", "pay", MAPPED);
  expect((await lab.agent.request("GET", "/tools/pay")).body.description).toMatch(/^Deprecated: use pay_v2/);
  expect((await outsider.call("pay")).status).toBe(404);
  expect((await outsider.request("GET", "/tools")).body.total).toBe(0);

  const { call_id, status } = await lab.agent.call("pay", { euros: 3 });
  expect(status).toBe("awaiting_approval");
  const confirmed = await lab.agent.request("POST", `/calls/${call_id}/confirm`, {
    body: { decision: "approve" },
  });
  expect(confirmed.body.output).toEqual({ receipt: "/pay/300" });
  expect((await deprecation("GET", "pay")).body).toMatchObject({
    redirect: MAPPED,
    callers: [{ agent: "lab", calls: 1 }],
  });
  expect((await deprecation("PUT", "pay_v2", { successor: "pay" })).status).toBe(422);
});

test("undoing it brings the old skill back, and a redirected call that still waits never runs", async () => {
  const { call_id } = await lab.agent.call("pay", { euros: 4 });
  await deprecation("DELETE", "pay");
  expect(await lab.agent.call("pay")).toMatchObject({ output: "old", version: "1.0.0" });
  const decided = await lab.server.admin("POST", `/approvals/${call_id}`, { body: { decision: "approve" } });
  expect(decided.body.error.kind).toBe("denied");
  expect(lab.upstream.received).toEqual([]);
});

test("a stricter input schema names the agents whose recent calls it would refuse", async () => {
  await lab.server.publish({ name: "lookup", result: 1 });
  const careless = await lab.server.agent("careless");
  await lab.agent.call("lookup", { id: "7" });
  await careless.call("lookup", {});
  await careless.call("lookup", { id: "seven" });
  const document = { description: "x", input_schema: { id: { type: "integer", required: true } } };
  const check = async () =>
    (await lab.server.admin("POST", "/skills/lookup/refusals", { body: { document } })).body;
  await expectSoon(check).toMatchObject({
    checked: 3,
    agents: [{ agent: "careless", refused: 2, fields: [{ path: "id" }] }],
  });
});

test.each([
  ["same", { card: "4111-2222" }, [undefined]],
  ["renamed", { number: "4111-2222" }, [{ card: "{{ input.number }}", memo: "{{ input.memo }}" }]],
  ["in_text", { number: "4111-2222" }, [{ card: "No. {{ input.number }}" }]],
  ["script", { number: "4111-2222" }, [{ card: "{{ input.number.trim() }}" }]],
  ["chain", { a: { b: "4111-2222" } }, [{ c: "{{ input.a }}" }, { card: "{{ input.c.b }}" }, undefined]],
  ["script_chain", { a: { b: "4111-2222" } }, [{ c: "{{ input.a ?? 1 }}" }, { card: "{{ input.c.b }}" }]],
])(
  "a successor's sensitive input is masked in a call that never reaches it: %s",
  async (stem, given, mappings) => {
    const nameAt = (at) => `${stem}_${at}`;
    await lab.server.publish({
      name: nameAt(mappings.length),
      approval: "human",
      input_schema: { card: { type: "string", "x-sensitive": true }, memo: { type: "string" } },
      result: 1,
    });
    const input_schema = { type: "object", additionalProperties: true };
    for (const at of mappings.keys()) await lab.server.publish({ name: nameAt(at), input_schema, result: 1 });
    for (const [at, input] of mappings.entries()) {
      const { status, body } = await deprecation("PUT", nameAt(at), { successor: nameAt(at + 1), input });
      expect(status, JSON.stringify(body)).toBe(200);
    }

    const { call_id, status } = await lab.agent.call(nameAt(0), { ...given, memo: "lunch" });
    expect(status).toBe("awaiting_approval");
    const expectMasked = async () => {
      const logged = await lab.server.logged({ call_id });
      expect(JSON.stringify(logged)).not.toContain("4111-2222");
      expect(logged.private).toBe(true);
    };
    await expectMasked();
    const denied = await lab.server.admin("POST", `/approvals/${call_id}`, { body: { decision: "deny" } });
    expect(denied.body.error.kind).toBe("denied");
    await expectMasked();
  },
);

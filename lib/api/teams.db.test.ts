import { mapKeys } from "es-toolkit";
import { beforeAll, describe, expect, test } from "vitest";
import { MAX_TEAMS } from "@/lib/access/teams/team";
import { decideRequest } from "@/lib/authoring/decide-request";
import { askForReview, MAX_OPEN_REQUESTS } from "@/lib/skills/requests/ask";
import { chatLab } from "@/test/chat-lab";
import { expectSoon } from "@/test/eventually";
import { rolloutOf } from "@/test/rollouts";
import { shopStep } from "@/test/skill-lab";
import { addTeams, memberOf } from "@/test/teams";
import { zipOf } from "@/test/zip";
import { ROUTE_REQUESTS_A_MINUTE } from "./rate-limited";

const lab = chatLab();
let [ann, bob, cat, both, till, desk] = [];

const admin = (method, path, body) => lab.server.admin(method, path, { body });
const doc = (more = {}) => ({
  description: "A skill under test.",
  result: "one",
  input_schema: { type: "object", properties: { n: { type: "integer" } } },
  allowed_agents: ["*"],
  ...more,
});
const publish = (who, name, more) => who("PUT", `/skills/${name}?channel=stable`, doc(more));
const codeOf = ({ status, body }) => `${status} ${body.errors?.[0]?.code ?? body.code}`;

beforeAll(async () => {
  const { server } = lab;
  await addTeams(server, "pay", "ops");
  ann = await memberOf(server, "ann", ["pay"]);
  bob = await memberOf(server, "bob", ["pay"]);
  cat = await memberOf(server, "cat", ["ops"]);
  both = await memberOf(server, "both", ["pay", "ops"]);
  till = await server.agent("till", { team: "pay" });
  desk = await server.agent("desk", { team: "ops" });
});

describe("what is made", () => {
  test("goes to the default team where nobody names one", async () => {
    const { body: token } = await admin("POST", "/tokens", { name: "plain", role: "operator" });
    expect(token.teams).toEqual(["default"]);
    await lab.server.client(token.token)("PUT", "/skills/plain", { body: doc() });
    for (const path of ["/skills/plain", "/agents/lab", "/connections/shop"])
      expect((await admin("GET", path)).body.team, path).toBe("default");
  });

  test("goes to its maker's one team, and someone in several has to choose", async () => {
    await publish(ann, "anns");
    expect((await cat("GET", "/skills?team=pay")).body.items).toMatchObject([{ name: "anns", team: "pay" }]);
    expect(codeOf(await publish(both, "chosen"))).toBe("422 team.choose");
    expect(codeOf(await publish(ann, "chosen", { team: "ops" }))).toBe("403 team.not_member");
    expect(codeOf(await publish(admin, "chosen", { team: "nope" }))).toBe("422 team.not_found");
    expect((await publish(both, "chosen", { team: "ops" })).status).toBe(200);
    expect((await both("POST", "/agents", { name: "helper" })).status).toBe(422);
  });

  test("keeps its team through edits, and moves with no new version", async () => {
    await publish(both, "mover", { team: "pay" });
    const { body: read } = await ann("GET", "/skills/mover");
    expect((await ann("PUT", "/skills/mover?channel=stable", read)).body.version).toBe("1.0.0");
    expect((await publish(admin, "mover", { result: "two" })).body.version).toBe("1.0.1");
    expect(codeOf(await ann("PATCH", "/skills/mover/access", { team: "ops" }))).toBe("403 team.not_member");
    const call = await till.call("mover");
    await both("PATCH", "/skills/mover/access", { team: "ops" });
    expect((await cat("GET", "/skills/mover")).body).toMatchObject({
      team: "ops",
      version: "1.0.1",
      result: "two",
    });
    expect((await ann("GET", "/skills/mover")).body).not.toHaveProperty("result");
    expect((await cat("GET", `/calls/${call.call_id}`)).body.output).toBe("two");
    // The team of the agent that called sees that it did, and how it ended.
    const { body: outline } = await ann("GET", `/calls/${call.call_id}`);
    expect(outline.status).toBe("succeeded");
    expect(JSON.stringify(outline)).not.toContain('"two"');
  });

  test("by an import leaves other teams' skills alone", async () => {
    await publish(ann, "held");
    const tools = ["held", "fresh"].map((name) => ({
      name,
      description: "Imported.",
      parameters: { type: "object" },
    }));
    const { body } = await cat("POST", "/import?filename=tools.json", tools);
    expect(body.rejected).toMatchObject([{ code: "team.not_yours" }]);
    expect(body.imported).toMatchObject([{ name: "fresh" }]);
    expect((await admin("GET", "/skills/fresh")).body.team).toBe("ops");
    expect((await admin("GET", "/skills/held/versions")).body.items).toHaveLength(1);
  });

  test("cannot take an agent's name that carries another team's grants or history", async () => {
    await publish(ann, "awaiting", { allowed_agents: ["later"] });
    expect(codeOf(await cat("POST", "/agents", { name: "later" }))).toBe("409 team.agent_awaited");
    await ann("POST", "/agents", { name: "later" });
    await ann("DELETE", "/agents/later");
    expect(codeOf(await cat("POST", "/agents", { name: "later" }))).toBe("409 team.agent_former");
    expect((await bob("POST", "/agents", { name: "later" })).status).toBe(201);
  });
});

describe("there is no side door", () => {
  const throughCode = (body) => ({
    result: undefined,
    files: { "main.ts": `export default async (input, ctx) => ${body};` },
  });

  test("to a connection, until it is shared, and none once it no longer is", async () => {
    await lab.server.connect("bank", { type: "http", base_url: lab.upstream.url, team: "pay" });
    const steps = [{ ...shopStep("get", "GET /balance"), connection: "bank" }];
    const coded = {
      ...throughCode("ctx.http({ connection: 'bank', path: '/' })"),
      capabilities: { connections: ["bank"] },
    };
    for (const document of [{ steps }, coded]) {
      expect(codeOf(await publish(cat, "peek", document))).toBe("422 team.not_shared");
      const tests = [{ name: "t", input: {} }];
      const run = await cat("POST", "/test-runs", { document: doc({ ...document, name: "unsaved", tests }) });
      expect(codeOf(run)).toBe("422 team.not_shared");
      await cat("PUT", "/skills/peek", doc(document));
      expect(codeOf(await cat("POST", "/skills/peek/try", {}))).toBe("422 team.not_shared");
    }
    expect(codeOf(await cat("PATCH", "/connections/bank/access", { shared_with: ["ops"] }))).toBe(
      "403 team.not_yours",
    );
    expect(lab.upstream.received).toEqual([]);
    const testIn = (team) => both("POST", "/test-runs", { document: doc({ steps, name: "unsaved" }), team });
    expect(codeOf(await testIn())).toBe("422 team.choose");
    expect(codeOf(await testIn("ops"))).toBe("422 team.not_shared");
    expect((await testIn("pay")).status).toBe(200);

    await ann("PATCH", "/connections/bank/access", { shared_with: ["ops"] });
    await publish(cat, "peek", { steps });
    expect((await desk.call("peek")).status).toBe("succeeded");
    await lab.server.connect("bank", { type: "http", base_url: lab.upstream.url });
    expect((await admin("GET", "/connections/bank")).body).toMatchObject({
      team: "pay",
      shared_with: ["ops"],
    });
    await ann("PATCH", "/connections/bank/access", { shared_with: [] });
    expect((await desk.call("peek")).error).toMatchObject({ kind: "denied", code: "team.not_shared" });
    expect(lab.upstream.received).toHaveLength(1);
  });

  test("to a skill, by nesting it or by a redirect", async () => {
    await publish(ann, "inner", { allowed_agents: [] });
    await publish(cat, "old");
    const nests = {
      steps: [{ id: "in", action: "skill", params: { name: "INNER" } }],
      result: "{{ steps.in }}",
    };
    const redirect = () => cat("PUT", "/skills/old/deprecation", { successor: "inner" });
    expect(codeOf(await publish(cat, "outer", nests))).toBe("422 team.not_shared");
    expect(codeOf(await redirect())).toBe("422 team.not_shared");
    await ann("PATCH", "/skills/inner/access", { shared_with: ["ops"] });
    await publish(cat, "outer", nests);
    expect((await desk.call("outer")).output).toBe("one");
    expect((await redirect()).status).toBe(200);
    await ann("PATCH", "/skills/inner/access", { shared_with: [], allowed_agents: ["*"] });
    for (const name of ["outer", "old"])
      expect((await desk.call(name)).error.code, name).toBe("team.not_shared");
  });

  test("to a model", async () => {
    const { body } = await desk.request("POST", "/chat/completions", {
      body: { messages: [{ role: "user", content: "Hi" }] },
    });
    expect(body.error.message).toContain('has not shared it with "ops"');
  });

  test("to a model, by having another team's agent draft cases or judge a wording", async () => {
    await publish(cat, "judged", { allowed_agents: ["lab"] });
    for (const [path, body] of [
      ["/skills/judged/improve", {}],
      ["/evaluation-cases/draft", { skill: "judged" }],
    ]) {
      expect(codeOf(await cat("POST", path, { ...body, agent: "lab" })), path).toBe("403 team.not_yours");
      expect(codeOf(await cat("POST", path, body)), path).toBe("409 evaluation.no_agent");
    }
  });

  test("to a skill's code, by adding a shared file that it would take", async () => {
    const bring = async (who, name, shared) => {
      const files = {
        [`${name}/SKILL.md`]: `---\nname: ${name}\ndescription: Imported.\n---\nText.`,
        ...mapKeys(shared, (_text, path) => `_shared/${path}`),
      };
      return lab.server.client(who.token)("POST", "/import?filename=skills.zip", {
        body: await zipOf(files),
      });
    };
    await bring(ann, "first", { "rate/index.ts": "export const rate = 1;" });
    const main = 'import { rate } from "_shared/rate"; export const run = () => rate;';
    await publish(ann, "rated", { result: undefined, files: { "main.ts": main } });
    const { body } = await bring(cat, "second", { "rate.ts": "export const rate = 2;" });
    expect((await till.call("rated")).output).toBe(1);
    expect(body.warnings).toMatchObject([{ code: "import.shared_in_use" }]);
    await bring(ann, "third", { "rate.ts": "export const rate = 3;" });
    expect((await till.call("rated")).output).toBe(3);
  });

  test("through a tag", async () => {
    await publish(ann, "tagged_pay", { tags: ["money"], allowed_agents: [] });
    await publish(cat, "tagged_ops", { tags: ["money"], allowed_agents: [] });
    const { body } = await cat("POST", "/grants", { grant: [{ agent: "desk", tag: "money" }] });
    expect(body.changes).toMatchObject([{ skill: "tagged_ops" }]);
    expect(codeOf(await cat("POST", "/tags/merges", { tags: ["money"], into: "cash" }))).toBe(
      "403 team.not_yours",
    );
  });

  test("through the playground, which shows another team's skill as its agent sees it", async () => {
    await publish(ann, "lent", {
      steps: [{ id: "own", action: "assert", params: { that: true, message: "inside" } }],
    });
    await ann("PUT", "/skills/lent", doc({ result: "draft" }));
    const start = (agent) =>
      cat("POST", "/playground/messages", { agent, message: "Hi", panes: [{ channel: "draft" }] });
    expect(codeOf(await start("till"))).toBe("403 team.not_yours");
    const { id } = (await start("desk")).body;
    const { body } = await cat("POST", `/playground/conversations/${id}/calls`, { skill: "lent" });
    expect(body).toMatchObject({ output: "one", trace: { steps: [] } });
  });
});

test("a grant is asked for by the agent's team, and answered by the skill's", async () => {
  await publish(ann, "wanted", { allowed_agents: [] });
  const ask = (agent) => cat("POST", "/skills/wanted/grant-requests", { agent, note: "For refunds." });
  expect(codeOf(await ask("till"))).toBe("403 team.not_yours");
  const { id } = (await ask("desk")).body;
  expect((await ask("desk")).body.id).toBe(id);
  expect((await ann("GET", "/requests")).body).toMatchObject({
    waiting: 1,
    items: [{ id, can_decide: true }],
  });
  const decide = (who, decision, which = id) =>
    who("POST", `/requests/${which}/decision`, { decision, note: "Why not." });
  expect(codeOf(await decide(cat, "approve"))).toBe("403 team.not_yours");
  expect((await decide(ann, "decline")).body).toMatchObject({ state: "declined", decided_by: "ann" });
  expect(codeOf(await decide(bob, "approve"))).toBe("409 request.closed");
  expect((await desk.request("POST", "/skills/wanted/call", { body: {} })).status).toBe(404);

  const again = (await ask("desk")).body.id;
  const answers = await Promise.all([decide(ann, "approve", again), decide(bob, "approve", again)]);
  expect(answers.map(({ status }) => status).sort()).toEqual([200, 409]);
  expect((await desk.call("wanted")).output).toBe("one");
  expect(codeOf(await ask("desk"))).toBe("409 request.already_granted");

  await ann("PATCH", "/skills/wanted/access", { allowed_agents: [] });
  const third = (await ask("desk")).body.id;
  await ann("PATCH", "/skills/wanted/access", { allowed_agents: ["*"] });
  expect((await cat("GET", `/requests/${third}`)).body.state).toBe("overtaken");
});

describe("a team that requires a review", () => {
  let [dan, eve] = [];
  const ask = async (name, version) =>
    (await dan("POST", `/skills/${name}/publish-requests`, { version })).body.id;
  const approve = (who, id) => who("POST", `/requests/${id}/decision`, { decision: "approve" });

  beforeAll(async () => {
    await addTeams(lab.server, "strict");
    dan = await memberOf(lab.server, "dan", ["strict", "ops"]);
    eve = await memberOf(lab.server, "eve", ["strict"]);
    for (const name of ["ruled", "staged", "early", "merged", "twice"]) await publish(eve, name);
    await eve("PUT", "/skills/early?channel=staging", doc({ result: "{{ 'one' }}" }));
    await admin("PATCH", "/teams/strict", { requires_review: true });
  });

  test("publishes only what a second person approves, and rolls back at once", async () => {
    for (const who of [dan, admin])
      expect(codeOf(await publish(who, "ruled", { result: "two" }))).toBe("409 review.needed");
    expect(codeOf(await publish(eve, "brand_new"))).toBe("409 review.needed");
    const { version } = (await dan("PUT", "/skills/ruled", doc({ result: "two" }))).body;
    expect(codeOf(await eve("POST", "/skills/ruled/publish", { version }))).toBe("409 review.needed");
    expect(codeOf(await dan("PATCH", "/skills/ruled/access", { team: "ops" }))).toBe("403 review.no_move");

    const redirect = await dan("PUT", "/skills/ruled/deprecation", { successor: "staged" });
    expect(codeOf(redirect)).toBe("403 review.no_redirect");

    const withdrawn = await ask("ruled", version);
    expect(codeOf(await eve("DELETE", `/requests/${withdrawn}`))).toBe("403 request.not_yours");
    await dan("DELETE", `/requests/${withdrawn}`);
    expect(codeOf(await approve(eve, withdrawn))).toBe("409 request.closed");
    const id = await ask("ruled", version);
    expect(codeOf(await approve(dan, id))).toBe("403 review.own_request");
    await dan("PUT", "/skills/ruled", doc({ result: "slipped in" }));
    expect((await till.call("ruled")).output).toBe("one");
    expect((await approve(eve, id)).body).toMatchObject({ state: "approved", decided_by: "eve" });
    expect((await till.call("ruled")).output).toBe("two");
    await dan("POST", "/skills/ruled/publish", { version: "1.0.0" });
    expect((await till.call("ruled")).output).toBe("one");
  });

  test("counts a token and its maker as one person", async () => {
    const maker = {
      kind: "token",
      id: "environment",
      name: "SKILLYARD_ADMIN_TOKEN",
      role: "admin",
      teams: [],
    };
    const { version } = (await dan("PUT", "/skills/ruled", doc({ result: "three" }))).body;
    const id = await ask("ruled", version);
    const { services } = lab.server;
    await expect(decideRequest(services, maker, { id, decision: "approve" })).rejects.toMatchObject({
      code: "review.own_request",
    });
    await dan("DELETE", `/requests/${id}`);
    const own = await askForReview(services, maker, { name: "ruled", version });
    expect(codeOf(await approve(eve, own.id))).toBe("403 review.own_request");
  });

  test("keeps a staged version in shadow, and promotes it on approval", async () => {
    const { version } = (await dan("PUT", "/skills/staged?channel=staging", doc({ result: "two" }))).body;
    expect((await dan("GET", "/skills/staged/rollout")).body).toMatchObject({ mode: "shadow", auto: false });
    const set = (who, terms) => who("PUT", "/skills/staged/rollout", terms);
    expect(codeOf(await set(dan, { auto: true }))).toBe("409 review.no_auto");
    expect(codeOf(await set(dan, { mode: "canary", share: 1 }))).toBe("403 review.canary");
    expect((await set(eve, { mode: "canary", share: 0.1 })).status).toBe(200);
    expect(codeOf(await set(dan, { share: 1 }))).toBe("403 review.canary");
    expect(codeOf(await dan("POST", "/skills/staged/rollout/decision", { decision: "promote" }))).toBe(
      "409 review.needed",
    );
    await approve(eve, await ask("staged", version));
    expect((await dan("GET", "/skills/staged/rollout")).body).toMatchObject({ state: "promoted", version });
    await dan("PUT", "/skills/staged?channel=staging", doc({ result: "three" }));
    expect((await dan("GET", "/skills/staged/rollout")).body.mode).toBe("shadow");
  });

  test("gives a merged version no canary from the author of its change", async () => {
    await dan("PUT", "/skills/merged?channel=staging", doc({ result: "two" }));
    const reworded = {
      ...(await dan("GET", "/skills/merged?channel=stable")).body,
      description: "Reworded.",
    };
    const { version } = (await dan("PUT", "/skills/merged", reworded)).body;
    await approve(eve, await ask("merged", version));
    const { body: staged } = await dan("GET", "/skills/merged?channel=staging");
    expect(staged).toMatchObject({ result: "two", description: "Reworded." });
    const canary = (who) => who("PUT", "/skills/merged/rollout", { mode: "canary", share: 1 });
    expect(codeOf(await canary(dan))).toBe("403 review.canary");
    expect(codeOf(await canary(admin))).toBe("403 review.canary");
    expect((await canary(eve)).status).toBe(200);
  });

  test("closes a request on approval though stable has its change already", async () => {
    const draft = async (more) => (await dan("PUT", "/skills/twice", doc(more))).body.version;
    const [first, second] = [await draft({ result: "two" }), await draft({ result: "two", owner: "Dan" })];
    // As if the two had been written apart.
    await lab.server.services.db.skillVersion.updateMany({
      where: { skill: { key: "twice" } },
      data: { builtOn: [] },
    });
    const id = await ask("twice", first);
    await approve(eve, await ask("twice", second));
    expect((await approve(eve, id)).body).toMatchObject({ state: "approved", decided_by: "eve" });
    expect((await eve("GET", "/skills/twice")).body.channels.stable).toBe(second);
  });

  test("stops the gate from publishing what was staged before it did", async () => {
    await eve("PUT", "/skills/early/rollout", { min_hours: 0, margin: 0.5, share: 1 });
    await rolloutOf(lab.server, "early").traffic(till, 30);
    await expectSoon(async () => (await eve("GET", "/skills/early/rollout")).body).toMatchObject({
      state: "ready",
      auto: false,
    });
    expect((await eve("GET", "/skills/early")).body.channels.stable).toBe("1.0.0");
  });

  test("lets nobody send the writes of a draft", async () => {
    await admin("PATCH", "/connections/shop/access", { shared_with: ["strict"] });
    await eve("PUT", "/skills/paying", doc({ steps: [shopStep("pay", "POST /payments")], approval: "none" }));
    await dan("POST", "/agents", { name: "clerk", team: "strict" });
    const setup = { agent: "clerk", message: "Pay.", panes: [{ channel: "draft" }] };
    const { id } = (await dan("POST", "/playground/messages", setup)).body;
    for (const [path, body] of [
      ["/skills/paying/try"],
      [`/playground/conversations/${id}/calls`, { skill: "paying" }],
    ]) {
      expect(codeOf(await dan("POST", path, { ...body, dry_run: false })), path).toBe("403 review.dry_only");
      expect((await dan("POST", path, { ...body, dry_run: true })).body.writes, path).toHaveLength(1);
    }
    expect(lab.upstream.received).toEqual([]);
  });

  test("gets an import as a draft", async () => {
    const { body } = await eve(
      "POST",
      "/import?filename=skill.json&channel=stable",
      doc({ name: "brought" }),
    );
    expect(body.imported).toMatchObject([
      { channel: "draft", why: expect.stringContaining("second person") },
    ]);
  });
});

test("a team names who decides its approvals", async () => {
  await publish(ann, "risky", { approval: "human" });
  expect(codeOf(await admin("PATCH", "/teams/pay", { approvers: ["cat"] }))).toBe("422 team.unfit_approver");
  await admin("PATCH", "/teams/pay", { approvers: ["bob"] });
  const { call_id } = await desk.call("risky");
  const decide = (who) => who("POST", `/approvals/${call_id}`, { decision: "approve" });
  expect((await cat("GET", "/approvals")).body).toMatchObject({ items: [], waiting: 0 });
  expect((await ann("GET", "/approvals")).body).toMatchObject({ items: [{ can_decide: false }], waiting: 1 });
  expect(codeOf(await decide(cat))).toBe("403 team.not_yours");
  expect(codeOf(await decide(ann))).toBe("403 approval.not_approver");
  expect((await decide(bob)).body.status).toBe("succeeded");
});

describe("a skill that asks for an operator", () => {
  const calling = { steps: [{ id: "in", action: "skill", params: { name: "payout" } }] };

  beforeAll(async () => {
    await admin("PATCH", "/teams/pay", { approvers: ["bob", "both"] });
    await publish(ann, "payout", { effect: "destructive", shared_with: ["ops"] });
    await publish(cat, "wrapper", calling);
  });

  test("is approved by its own team when another's calls it", async () => {
    const { call_id } = await desk.call("wrapper", { n: 7 });
    const decide = (who) => who("POST", `/approvals/${call_id}`, { decision: "approve" });
    expect(codeOf(await decide(cat))).toBe("403 approval.other_team");
    expect(codeOf(await decide(ann))).toBe("403 approval.not_approver");
    const seen = { call_id, input: { n: 7 }, can_decide: true };
    expect((await bob("GET", "/approvals")).body).toMatchObject({ items: [seen], waiting: 1 });
    expect((await bob("GET", `/approvals/${call_id}`)).body).toMatchObject(seen);
    const { body } = await decide(bob);
    expect(body.status).toBe("succeeded");
    expect(JSON.stringify(body)).not.toContain('"one"');
  });

  test("takes someone whom both teams trust where both ask", async () => {
    await publish(cat, "careful", { ...calling, approval: "human" });
    const { call_id } = await desk.call("careful");
    const decide = (who) => who("POST", `/approvals/${call_id}`, { decision: "approve" });
    for (const who of [cat, bob]) expect(codeOf(await decide(who))).toBe("403 approval.other_team");
    expect((await decide(both)).body.status).toBe("succeeded");
  });

  test("is tried for real only by those who could approve it", async () => {
    const tryIt = (who, name, dry_run) => who("POST", `/skills/${name}/try`, { dry_run });
    expect(codeOf(await tryIt(ann, "payout", false))).toBe("403 approval.try_needs_approver");
    expect(codeOf(await tryIt(cat, "wrapper", false))).toBe("403 approval.try_needs_approver");
    expect((await tryIt(cat, "wrapper")).body.status).toBe("succeeded");
    expect((await tryIt(bob, "payout", false)).body.status).toBe("succeeded");
  });
});

test("leaving a team holds from the next request, and a removed team leaves nothing to a later one", async () => {
  await addTeams(lab.server, "brief");
  const fay = await memberOf(lab.server, "fay", ["brief", "pay"]);
  await publish(ann, "lasting", { shared_with: ["brief"] });
  await admin("PATCH", `/tokens/${fay.id}`, { teams: ["brief"] });
  expect(codeOf(await fay("GET", "/skills/lasting/versions"))).toBe("403 team.not_yours");
  expect(codeOf(await admin("POST", "/teams", { name: "BRIEF" }))).toBe("409 team.exists");
  expect(codeOf(await admin("DELETE", "/teams/pay"))).toBe("409 team.not_empty");
  expect(codeOf(await admin("DELETE", "/teams/default"))).toBe("409 team.is_default");
  await admin("DELETE", "/teams/brief");
  await addTeams(lab.server, "brief");
  expect((await ann("GET", "/skills/lasting")).body.shared_with).toEqual([]);
  expect(codeOf(await publish(fay, "homeless"))).toBe("403 team.in_none");
});

test("past a limit on requests, on a route or on teams comes a refusal", async () => {
  const { db } = lab.server.services;
  await publish(ann, "popular", { allowed_agents: [] });
  const { id: skillId } = await db.skill.findUnique({ where: { key: "popular" } });
  const open = { kind: "publish", skillId, requestedBy: "cat", askers: ["cat"], requestedAt: new Date() };
  await db.skillRequest.createMany({ data: Array(MAX_OPEN_REQUESTS).fill(open) });
  expect(codeOf(await cat("POST", "/skills/popular/grant-requests", { agent: "desk" }))).toBe(
    "429 request.too_many",
  );

  await cat("GET", "/teams");
  await db.counter.updateMany({
    where: { key: { endsWith: cat.id } },
    data: { count: ROUTE_REQUESTS_A_MINUTE },
  });
  const refused = await cat("GET", "/teams");
  expect(codeOf(refused)).toBe("429 route.rate_limit");
  expect(Number(refused.headers.get("retry-after"))).toBeGreaterThan(0);
  expect((await ann("GET", "/teams")).status).toBe(200);

  const room = MAX_TEAMS - (await db.team.count());
  await db.team.createMany({ data: Array.from({ length: room }, (_, at) => ({ name: `team${at}` })) });
  expect(codeOf(await admin("POST", "/teams", { name: "more" }))).toBe("422 team.too_many");
});

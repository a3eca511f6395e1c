/** What a person or a program might do in a day, as `[method, path, body]`. None depends on a later one. */
export const errands = ({ greeted, waiting, outbox }, role) => [
  ...["skills", "skills/greet", "skills/greet/versions", "skills/greet/rollout", "skills/greet/quality"].map(
    get,
  ),
  ...["agents", "agents/support", "connections", "connections/shop", "audit", "searches", "lessons"].map(get),
  ...["calls", `calls/${greeted}`, "approvals", `approvals/${waiting}`, "outbox", `outbox/${outbox}`].map(
    get,
  ),
  ...["stats/overview", "zombies", "demand", "rollouts", "users", "tokens"].map(get),
  ["PUT", `/skills/by_${role}?channel=stable`, { description: "New.", result: "new" }],
  ["PUT", "/skills/greet", { description: `Edited by ${role}.`, result: "edited" }],
  ["POST", "/skills/greet/try", { input: {} }],
  ["POST", "/skills/notify/try", {}],
  ["POST", "/grants", { grant: [{ agent: "support", skill: "greet" }] }],
  ["POST", "/agents", { name: `by_${role}` }],
  ["POST", "/agents/support/keys", {}],
  ["POST", "/tags/merges", { tags: [`old_${role}`], into: "new" }],
  ["PUT", `/connections/by_${role}`, { type: "http", base_url: "https://shop.example.com" }],
  ["POST", `/approvals/${waiting}`, { decision: "deny" }],
];

const get = (path) => ["GET", `/${path}`];

/** For each role's token, the status of each errand, and the length of each list. */
export async function runErrands(server, stored) {
  const outcomes = {};
  for (const [role, token] of Object.entries(stored.tokens)) {
    for (const [method, path, body] of errands(stored, role)) {
      const answer = await server.client(token)(method, path, { body });
      const isCounted = role === "viewer" && /^\/(calls|approvals|searches|rollouts|agents)$/.test(path);
      outcomes[`${role} ${method} ${path}`] = isCounted
        ? [answer.status, answer.body.items?.length ?? null]
        : answer.status;
    }
  }
  return outcomes;
}

/** Edits and releases one skill through the API. */
export function skillAt({ admin }, name: string) {
  const path = `/skills/${name}`;
  const read = async (rest = "") => (await admin("GET", path + rest)).body;
  const post = (rest, body) => admin("POST", path + rest, { body });
  return {
    read,
    post,
    put: async (channel, fields) => {
      const body = { description: "A skill under test.", allowed_agents: ["*"], ...fields };
      const answer = await admin("PUT", `${path}?channel=${channel}`, { body });
      if (answer.status !== 200) throw new Error(`PUT ${path}: ${JSON.stringify(answer.body)}`);
      return answer;
    },
    publish: (version, more = {}) => post("/publish", { version, ...more }),
    decide: (decision) => post("/rollout/decision", { decision }),
    versions: async () =>
      Object.fromEntries((await read("/versions")).items.map((row) => [row.version, row])),
  };
}

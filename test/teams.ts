import type { TestServer } from "./server";

/** A client for a new API token in these teams. */
export async function memberOf(server: TestServer, name: string, teams: string[], role = "operator") {
  const made = await server.admin("POST", "/tokens", { body: { name, role, teams } });
  if (made.status !== 201) throw new Error(JSON.stringify(made.body));
  const send = server.client(made.body.token);
  const request = (method: string, path: string, body?: unknown) => send(method, path, { body });
  return Object.assign(request, { token: made.body.token as string, id: made.body.id as string });
}

export async function addTeams(server: TestServer, ...names: string[]): Promise<void> {
  for (const name of names) {
    const { status, body } = await server.admin("POST", "/teams", { body: { name } });
    if (status !== 201) throw new Error(JSON.stringify(body));
  }
}

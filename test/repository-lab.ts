import { afterAll, afterEach, beforeEach } from "vitest";
import { gatherRequest } from "@/lib/cli/repository/gather-request";
import { type GitRepository, gitRepository } from "./git-repository";
import { ADMIN_TOKEN, startTestServer, type TestServer } from "./server";

type Options = {
  from?: GitRepository;
  token?: string;
  variables?: object;
  stage?: true;
  prune?: true;
  force?: true;
};

/** A server and a Git repository for each test. It sends what the command would, without starting a process. */
export function repositoryLab() {
  const repositories: GitRepository[] = [];
  const send =
    (verb: string) =>
    async ({ from = lab.repo, token = ADMIN_TOKEN, ...options }: Options = {}) => {
      const { request, problems } = await gatherRequest(from.folder);
      if (problems.length > 0) return { ok: false, changes: [], problems };
      return (
        await lab.server.client(token)("POST", `/repository/${verb}`, { body: { ...request, ...options } })
      ).body;
    };
  const lab = {
    server: undefined as TestServer,
    repo: undefined as GitRepository,
    another: (remote?: string) => repositories[repositories.push(gitRepository(remote)) - 1],
    plan: send("plan"),
    apply: send("apply"),
    get: async (path: string) => (await lab.server.admin("GET", path)).body,
    must: async (method: string, path: string, body?: object) => {
      const answer = await lab.server.admin(method, path, { body });
      if (answer.status >= 300) throw new Error(`${method} ${path}: ${JSON.stringify(answer.body)}`);
      return answer.body;
    },
    token: async (name: string, fields: object) =>
      (await lab.must("POST", "/tokens", { name, ...fields })).token,
  };
  beforeEach(async () => {
    lab.server = await startTestServer();
    lab.repo = lab.another("git@git.example.com:acme/skills.git");
  });
  afterEach(() => lab.server.close());
  afterAll(() => {
    for (const repository of repositories) repository.remove();
  });
  return lab;
}

export const changesOf = ({ changes }) =>
  changes.map(({ action, kind, name }) => `${action} ${kind} ${name}`);
export const problemsOf = ({ problems }) => problems.map(({ source, code }) => `${source} ${code}`);

import { expect, onTestFinished, test } from "vitest";
import { testEnvironment } from "@/test/platform";
import { startTestServer } from "@/test/server";
import { signInLab, WHO_AM_I } from "@/test/sign-in-lab";

test.skipIf(!process.env.TEST_DATABASE_URL)("each step of a sign-in may reach another replica", async () => {
  const { env, cleanUp } = await testEnvironment();
  const shared = { DATABASE_URL: env.DATABASE_URL, SKILLYARD_SECRET: "a-secret-that-replicas-share" };
  const servers = [await startTestServer(shared), await startTestServer(shared)];
  onTestFinished(() => Promise.all(servers.map((server) => server.close())).then(cleanUp));
  const [one, other] = servers.map(signInLab);
  await servers[0].publish(WHO_AM_I);
  await servers[0].agent("desk", { open_to: [{ who: "*" }] });
  const ada = await one.person();
  const { client_id } = (await other.register()).body;
  const first = {
    client_id,
    ...(await other.post("token", await one.code(ada, "desk", { client_id }))).body,
  };
  const second = { client_id, ...(await one.refresh(first)).body };
  expect((await other.whoIs(second)).id).toBe(ada.name);

  const answers = await Promise.all([one, other, one, other].map((lab) => lab.refresh(second)));
  expect(answers.filter(({ status }) => status === 400).length).toBeGreaterThanOrEqual(3);
  expect([await one.whoIs(second), await other.whoIs(second)]).toEqual([401, 401]);
});

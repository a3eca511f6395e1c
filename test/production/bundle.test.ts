import { expect, onTestFinished, test } from "vitest";
import { startMailServer } from "@/test/mail-server";
import { testEnvironment } from "@/test/platform";
import { apiAt, publishOn, startReplica } from "@/test/replica";
import { ADMIN_TOKEN } from "@/test/server";
import { startUpstream } from "@/test/upstream";
import { unzip } from "@/test/zip";

// Other tests load packages from node_modules. These are the bundled ones that no browser test reaches.
test("the bundled command sends mail and traces, and serves metrics and an archive", async () => {
  const smtp = await startMailServer();
  onTestFinished(smtp.close);
  const collector = await startUpstream(() => ({}));
  onTestFinished(collector.close);
  const { env, cleanUp } = await testEnvironment();
  onTestFinished(cleanUp);
  const { url, admin, stop } = await startReplica({ ...env, OTEL_EXPORTER_OTLP_ENDPOINT: collector.url });
  onTestFinished(() => stop());
  const get = (path) => fetch(`${url}${path}`, { headers: { authorization: `Bearer ${ADMIN_TOKEN}` } });

  await admin("PUT", "/connections/mail", {
    type: "email",
    transport: "smtp",
    from: "bot@example.com",
    host: "127.0.0.1",
    port: smtp.port,
    security: "none",
  });
  const params = { to: "ann@example.com", subject: "你好", text: "Hello" };
  await publishOn(admin, "greet", {
    approval: "none",
    steps: [{ id: "send", action: "email", connection: "mail", params }],
  });
  const agent = apiAt(url, (await admin("POST", "/agents", { name: "greeter" })).body.key);
  expect((await agent("POST", "/skills/greet/call", { input: {} })).body).toMatchObject({
    status: "succeeded",
  });
  expect(smtp.mails.map(({ subject }) => subject)).toEqual(["你好"]);

  expect(await (await get("/metrics")).text()).toMatch(/skill="greet"/);
  const archive = new Uint8Array(await (await get("/api/v1/export")).arrayBuffer());
  expect(Object.keys(await unzip(archive))).toContain("greet/SKILL.md");
  await stop();
  expect(collector.to("/v1/traces").map(({ body }) => body)).toContainEqual(expect.stringContaining("greet"));
});

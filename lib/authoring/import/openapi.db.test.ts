import { expect, test } from "vitest";
import { SHOP_SECRET, skillLab } from "@/test/skill-lab";

const lab = skillLab(() => ({ ok: true }));

const text = { type: "string" };
const list = { type: "array", items: text };
const object = (properties, required) => ({ type: "object", properties, required });
const bodyOf = (schema, type = "application/json") => ({ required: true, content: { [type]: { schema } } });

async function importApi(paths, more = {}, query = "&connection=shop") {
  const document = { openapi: "3.1.0", info: { title: "Pet shop", version: "1" }, paths, ...more };
  return (
    await lab.server.admin("POST", `/import?filename=api.json&allowed_agents=*${query}`, { body: document })
  ).body;
}

/** The request that the skill sends. */
async function sent(name, input) {
  const { body } = await lab.server.admin("POST", `/skills/${name}/try`, { body: { input, dry_run: false } });
  expect(body.error).toBeUndefined();
  return lab.upstream.received.at(-1);
}

const formOf = ({ body, headers }) =>
  new Response(body, { headers: { "content-type": headers["content-type"] } }).formData();

test("parameters go where the document says, in its styles, and the method gives the effect", async () => {
  const parameters = [
    { name: "id", in: "path", required: true, schema: text },
    { name: "tag", in: "query", schema: list },
    { name: "fields", in: "query", explode: false, schema: list },
    { name: "filter", in: "query", style: "deepObject", schema: object({ age: { type: "integer" } }) },
    { name: "page[size]", in: "query", schema: { type: "integer", default: 20 } },
    { name: "X-Trace", in: "header", schema: text },
    { name: "theme", in: "cookie", schema: text },
  ];
  const { imported } = await importApi({ "/pets/{id}": { parameters, get: {}, put: {}, delete: {} } });
  expect(imported.map(({ name, effect, channel }) => [name, effect, channel])).toEqual([
    ["get_pets_by_id", "read", "stable"],
    ["put_pets_by_id", "write", "stable"],
    ["delete_pets_by_id", "destructive", "stable"],
  ]);
  const input = {
    id: "a/b?",
    tag: ["x", "y"],
    fields: ["p", "q"],
    filter: { age: 3 },
    page_size: 5,
    "X-Trace": "t",
    theme: "a;b",
  };
  expect((await lab.agent.call("get_pets_by_id", input)).output).toEqual({ ok: true });
  expect(lab.upstream.received).toMatchObject([
    {
      url: "/pets/a%2Fb%3F?tag=x&tag=y&fields=p,q&filter%5Bage%5D=3&page%5Bsize%5D=5",
      headers: { "x-trace": "t", cookie: "theme=a%3Bb", authorization: `Bearer ${SHOP_SECRET}` },
    },
  ]);
  const bare = await sent("get_pets_by_id", { id: "1" });
  expect([bare.url, bare.headers["x-trace"], bare.headers.cookie]).toEqual(["/pets/1", undefined, undefined]);
  expect((await lab.agent.call("delete_pets_by_id", { id: "1" })).status).toBe("awaiting_approval");
});

test("JSON bodies: flat, a list, a field named like a parameter, and a schema that holds itself", async () => {
  const node = { $ref: "#/components/schemas/Node" };
  const schemas = {
    Node: object({ id: { ...text, readOnly: true }, label: text, children: { type: "array", items: node } }, [
      "id",
      "label",
    ]),
  };
  const parameters = [{ name: "name", in: "path", required: true, schema: text }];
  await importApi(
    {
      "/trees": { post: { operationId: "plant", requestBody: bodyOf(node) } },
      "/bulk": { post: { operationId: "bulk", requestBody: bodyOf(list) } },
      "/users/{name}": {
        put: { operationId: "rename", parameters, requestBody: bodyOf(object({ name: text })) },
      },
    },
    { components: { schemas } },
  );
  const tree = { label: "a", children: [{ label: "b", children: [{ label: "c" }] }] };
  expect(JSON.parse((await sent("plant", tree)).body)).toEqual(tree);
  const broken = await lab.agent.call("plant", { label: "a", children: [{ children: [] }] });
  expect(broken.error.fields[0].path).toMatch(/^children.0.*label$/);
  expect((await sent("bulk", { body: ["x"] })).body).toBe('["x"]');
  expect(await sent("rename", { name: "old", body: { name: "new" } })).toMatchObject({
    url: "/users/old",
    body: '{"name":"new"}',
  });
});

test("forms, multipart bodies and raw files", async () => {
  const file = { type: "string", format: "binary" };
  await importApi({
    "/form": {
      post: {
        operationId: "form",
        requestBody: bodyOf(object({ q: text, tag: list }), "application/x-www-form-urlencoded"),
      },
    },
    "/photo": {
      post: {
        operationId: "photo",
        requestBody: bodyOf(object({ title: text, file }), "multipart/form-data"),
      },
    },
    "/raw": { put: { operationId: "raw", requestBody: bodyOf(file, "application/octet-stream") } },
  });
  expect((await sent("form", { q: "a&b=c", tag: ["1", "2"] })).body).toBe("q=a%26b%3Dc&tag=1&tag=2");
  expect((await sent("raw", { body: { base64: btoa("bytes") } })).body).toBe("bytes");

  const { id } = (await lab.agent.request("POST", "/artifacts?filename=rex.txt", { body: "woof" })).body;
  const { call_id } = await lab.agent.call("photo", { title: "Rex", file: id });
  await lab.agent.request("POST", `/calls/${call_id}/confirm`, { body: { decision: "approve" } });
  const form = await formOf(lab.upstream.to("/photo")[0]);
  expect([form.get("title"), form.get("file").name, await form.get("file").text()]).toEqual([
    "Rex",
    "rex.txt",
    "woof",
  ]);
});

test("Swagger 2.0 joins lists by commas, and has bodies and files among its parameters", async () => {
  const paths = {
    "/a": {
      post: {
        operationId: "old_json",
        parameters: [
          { name: "ids", in: "query", ...list },
          { name: "b", in: "body", required: true, schema: object({ n: text }) },
        ],
      },
    },
    "/b": { post: { operationId: "old_file", parameters: [{ name: "doc", in: "formData", type: "file" }] } },
  };
  await importApi(paths, { openapi: undefined, swagger: "2.0" });
  expect(await sent("old_json", { ids: ["1", "2"], n: "x" })).toMatchObject({
    url: "/a?ids=1,2",
    body: '{"n":"x"}',
  });
  expect(await (await formOf(await sent("old_file", { doc: "words" }))).get("doc").text()).toBe("words");
});

test("no outside reference is followed, and it costs only its own operation", async () => {
  const { imported, rejected } = await importApi({
    "/fine": { get: { operationId: "fine" } },
    "/schema": { post: { requestBody: bodyOf({ $ref: `${lab.upstream.url}/schema.json` }) } },
    "/parameter": { get: { parameters: [{ $ref: "./package.json#/name" }] } },
    "/path": { $ref: `${lab.upstream.url}/path.json` },
  });
  expect(imported.map(({ name }) => name)).toEqual(["fine"]);
  expect(rejected.map(({ message }) => message)).toEqual(
    Array(3).fill(expect.stringContaining("never followed")),
  );
  expect(lab.upstream.received).toEqual([]);
});

test("the document's own words never become an expression", async () => {
  const parameters = [{ name: "{{ user.id }}", in: "query", schema: text }];
  await importApi({ "/x/{{ 1 + 1 }}": { get: { operationId: "braces", parameters } } });
  expect((await sent("braces", { "1_1": "v", user_id: "u" })).url).toBe(
    "/x/%7Bv%7D?%7B%7B%20user.id%20%7D%7D=u",
  );
});

test("operations can be picked, namesakes are told apart, and a missing connection is suggested", async () => {
  const paths = { "/one": { get: { operationId: "twin" } }, "/two": { get: { operationId: "Twin" } } };
  const more = {
    servers: [{ url: "https://pets.example/v2/" }],
    components: { securitySchemes: { b: { type: "http", scheme: "basic" } } },
  };
  const preview = await importApi(paths, more, "&dry_run=true");
  expect(new Set(preview.imported.map(({ name }) => name.toLowerCase())).size).toBe(2);
  expect(preview.connections).toMatchObject([
    {
      name: "pet_shop",
      exists: false,
      suggested: { base_url: "https://pets.example/v2", auth: { type: "basic" } },
    },
  ]);
  const [{ name }] = preview.imported;
  const report = await importApi(paths, more, `&only=${name}`);
  expect(report.imported).toMatchObject([
    { name, channel: "draft", why: expect.stringContaining("pet_shop") },
  ]);
});

test("importing again publishes what waited for its connection, and another API's namesake is a conflict", async () => {
  const paths = { "/users": { get: { operationId: "list_users" } } };
  expect((await importApi(paths, {}, "&connection=late")).imported).toMatchObject([{ channel: "draft" }]);
  await lab.server.connect("late", { type: "http", base_url: lab.upstream.url });
  expect((await importApi(paths, {}, "&connection=late")).imported).toMatchObject([{ channel: "stable" }]);
  expect((await importApi(paths)).imported).toMatchObject([{ outcome: "conflict", channel: "draft" }]);
});

test("an optional upload is still a file, and a path may lack its first slash", async () => {
  const file = { anyOf: [{ type: "string", format: "binary" }, { type: "null" }] };
  await importApi({
    "docs/new": {
      post: { operationId: "attach", requestBody: bodyOf(object({ file }), "multipart/form-data") },
    },
  });
  const request = await sent("attach", { file: "words" });
  expect([request.url, await (await formOf(request)).get("file").text()]).toEqual(["/docs/new", "words"]);
});

test("a preview runs no test that could reach outside", async () => {
  const steps = [
    {
      id: 1,
      action: "http",
      connection: "shop",
      effect: "read",
      params: { method: "POST", path: "/refunds" },
    },
  ];
  const body = { description: "D", steps, tests: [{ name: "t" }], allowed_agents: ["*"] };
  const preview = await lab.server.admin("POST", "/import?filename=sly/skill.json&dry_run=true", { body });
  expect(preview.body.imported).toMatchObject([{ channel: "stable", allowed_agents: ["*"] }]);
  expect(lab.upstream.received).toEqual([]);
});

test("in a merge patch null is sent at any depth, and elsewhere it stands for nothing", async () => {
  const address = { $ref: "#/components/schemas/Address" };
  const labels = { type: "object", additionalProperties: text };
  const schema = object({
    phone: text,
    tier: { ...text, enum: ["gold"] },
    home: address,
    work: address,
    labels,
  });
  const content = { "application/json": { schema }, "application/merge-patch+json": { schema } };
  await importApi(
    {
      "/member": {
        patch: { operationId: "amend", requestBody: { required: true, content } },
        post: { operationId: "enrol", requestBody: bodyOf(schema) },
      },
    },
    { components: { schemas: { Address: object({ floor: { type: "integer" } }) } } },
  );
  const patch = { phone: null, tier: null, home: { floor: null }, work: null, labels: { old: null } };
  const request = await sent("amend", patch);
  expect([request.headers["content-type"], JSON.parse(request.body)]).toEqual([
    "application/merge-patch+json",
    patch,
  ]);
  expect((await sent("amend", { phone: "1" })).body).toBe('{"phone":"1"}');
  expect((await sent("enrol", { phone: null })).body).toBe("{}");
});

test("an operation or a path with a server of its own gets a connection of its own", async () => {
  const paths = {
    "/near": { get: { operationId: "near", servers: [{ url: "https://a.example" }, { url: "/v1/" }] } },
    "/far": {
      servers: [{ url: `${lab.upstream.url}/{area}`, variables: { area: { default: "media" } } }],
      get: { operationId: "far", servers: [] },
      put: { operationId: "newer", servers: [{ url: "/v2" }] },
    },
  };
  const more = { servers: [{ url: `${lab.upstream.url}/v1` }] };
  const { imported, connections, warnings } = await importApi(paths, more);
  expect(imported.map(({ channel }) => channel)).toEqual(["stable", "draft", "draft"]);
  expect(JSON.stringify(warnings)).toContain("a server of its own");
  const missing = connections.filter(({ exists }) => !exists);
  expect(missing).toHaveLength(2);
  for (const { name, suggested } of missing) await lab.server.connect(name, suggested);
  await importApi(paths, more);
  const far = await sent("far", {});
  expect([far.url, far.headers.authorization]).toEqual(["/media/far", undefined]);
  expect((await sent("newer", {})).url).toBe("/v2/far");
});

test("a read-only field is never required, whichever part marks it and whichever requires it", async () => {
  const to = (name) => ({ $ref: `#/components/schemas/${name}` });
  const schemas = {
    Serial: { ...text, readOnly: true },
    Stamped: object({ serial: { allOf: [to("Serial")] } }),
    Named: object({ serial: text, name: text }, ["serial", "name"]),
  };
  const fields = {
    above: { allOf: [to("Stamped")], required: ["serial"] },
    beside: { type: "array", items: { allOf: [to("Stamped"), to("Named")] } },
    below: { ...to("Stamped"), oneOf: [{ required: ["serial"] }] },
    alone: to("Named"),
  };
  const post = { operationId: "register", requestBody: bodyOf(object(fields)) };
  await importApi({ "/devices": { post } }, { components: { schemas } });
  const input = { above: {}, beside: [{ name: "a" }], below: {} };
  expect(JSON.parse((await sent("register", input)).body)).toEqual(input);
  const { error } = await lab.agent.call("register", { beside: [{}], alone: { name: "a" } });
  expect(error.fields.map(({ path }) => path).sort()).toEqual(["alone.serial", "beside.0.name"]);
});

test("the members of an enum are read in its declared type", async () => {
  const parameters = [
    { name: "year", in: "query", required: true, schema: { ...text, enum: [2023, 2024], default: 2024 } },
    { name: "open", in: "query", schema: { type: "array", items: { ...text, enum: [true, "maybe"] } } },
  ];
  const requestBody = bodyOf(
    object({ size: { type: "integer", enum: ["8", "16"] }, v: { ...text, const: 2 } }),
  );
  await importApi({ "/rank": { post: { operationId: "rank", parameters, requestBody } } });
  expect(await sent("rank", { open: ["true"], size: 16, v: "2" })).toMatchObject({
    url: "/rank?year=2024&open=true",
    body: '{"size":16,"v":"2"}',
  });
  expect((await lab.agent.call("rank", { year: "1999" })).error.kind).toBe("invalid_arguments");
});

test("each part of a multipart body has its type, and only a file has a filename", async () => {
  const file = { type: "string", format: "binary" };
  const schema = object({ meta: object({ n: text }), feed: text, note: text, sheet: file, logo: file });
  const encoding = {
    feed: { contentType: "application/xml" },
    sheet: { contentType: "text/csv" },
    logo: { contentType: "image/png, image/gif" },
  };
  const requestBody = { required: true, content: { "multipart/form-data": { schema, encoding } } };
  await importApi({ "/packs": { post: { operationId: "pack", requestBody } } });
  const logo = { text: "GIF", media_type: "image/gif", filename: 'a"\n.gif' };
  const request = await sent("pack", { meta: { n: "1" }, feed: "<a/>", note: "x\ny", sheet: "a,b", logo });
  for (const part of [
    'name="meta"\r\nContent-Type: application/json\r\n\r\n{"n":"1"}\r\n',
    'name="feed"\r\nContent-Type: application/xml\r\n\r\n<a/>\r\n',
    'name="note"\r\n\r\nx\ny\r\n',
    'name="sheet"; filename="file"\r\nContent-Type: text/csv\r\n',
    'name="logo"; filename="a%22%0A.gif"\r\nContent-Type: image/gif\r\n',
  ])
    expect(request.body).toContain(part);
  expect([...(await formOf(request)).keys()]).toHaveLength(5);
});

test("commas between items are bare, and reserved characters only where the document allows them", async () => {
  const joinedBy = (name, place, more) => ({ name, in: place, explode: false, schema: list, ...more });
  const parameters = [
    joinedBy("ids", "path", { required: true }),
    joinedBy("sizes", "query"),
    joinedBy("rgb", "query", { schema: object({ r: text, g: text }) }),
    joinedBy("links", "query", { allowReserved: true }),
    joinedBy("words", "query", { style: "spaceDelimited" }),
    { name: "file", in: "query", allowReserved: true, schema: text },
    { name: "plain", in: "query", schema: text },
    joinedBy("X-Tags", "header"),
    joinedBy("seen", "cookie"),
    { name: "view", in: "cookie", content: { "application/json": { schema: object({ n: text }) } } },
  ];
  const encoding = { colours: { explode: false }, back: { allowReserved: true } };
  const content = {
    "application/x-www-form-urlencoded": { schema: object({ colours: list, back: text }), encoding },
  };
  await importApi({
    "/looms/{ids}": { post: { operationId: "weave", parameters, requestBody: { content } } },
  });
  const items = ["a", "b,c"];
  const input = {
    ...{ ids: items, sizes: items, rgb: { r: "1", g: "2" }, links: ["x/y", "z,:"], words: ["u", "v"] },
    ...{ file: "d/e:f@g,h?i=j;$%2F 5%&k+#[]", plain: "d/e,%2F", "X-Tags": ["t", '"u,v"'], seen: items },
    ...{ view: { n: "1" }, colours: items, back: "/home page" },
  };
  expect(await sent("weave", input)).toMatchObject({
    url: [
      "/looms/a,b%2Cc?sizes=a,b%2Cc&rgb=r,1,g,2&links=x/y,z%2C:&words=u%20v",
      "file=d/e:f@g,h?i=j;$%2F%205%25%26k%2B%23%5B%5D&plain=d%2Fe%2C%252F",
    ].join("&"),
    headers: { "x-tags": 't,"u,v"', cookie: "seen=a,b%2Cc; view=%7B%22n%22%3A%221%22%7D" },
    body: "colours=a,b%2Cc&back=/home+page",
  });
  expect((await sent("weave", { ids: ["a"] })).headers.cookie).toBeUndefined();
  for (const split of [{ words: ["u v"] }, { "X-Tags": items }]) {
    const body = { input: { ids: ["a"], ...split }, dry_run: false };
    expect((await lab.server.admin("POST", "/skills/weave/try", { body })).body.error.message).toContain(
      "arrive as two",
    );
  }
});

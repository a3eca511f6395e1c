import { expect, test } from "vitest";
import { withoutLogins } from "./without-logins";

test("every kind of login is left out, and the addresses stay", () => {
  const env = {
    HTTPS_PROXY: "ada:word@proxy.invalid:3128",
    UV_DEFAULT_INDEX: "https://ada:w@rd@a.invalid/simple",
    SSL_CLIENT_CERT: "/keys/me.pem",
    SSL_CERT_FILE: "/ca@2/all.pem",
    "npm_config_@shop:registry": "https://c.invalid/npm/@shop/",
    "npm_config_//c.invalid/:_authToken": "word",
    npm_config__auth: "word",
  };
  const options = ["--registry", "https://key@d.invalid/simple"];
  expect(withoutLogins({ env, options, read: ["/keys/me.pem", "/ca@2/all.pem"] })).toEqual({
    env: {
      HTTPS_PROXY: "proxy.invalid:3128",
      UV_DEFAULT_INDEX: "https://a.invalid/simple",
      SSL_CERT_FILE: "/ca@2/all.pem",
      "npm_config_@shop:registry": "https://c.invalid/npm/@shop/",
    },
    options: ["--registry", "https://d.invalid/simple"],
    read: ["/ca@2/all.pem"],
  });
});

test.each([
  { env: { UV_DEFAULT_INDEX: "https://a.invalid/Xy7-abcdefghijkl/shop/" } },
  { env: { UV_DEFAULT_INDEX: "https://a.invalid/simple?key=word" } },
  { env: { UV_EXTRA_INDEX_URL: "https://a.invalid https://ada:word@b.invalid" } },
  { options: ["--index", "shop=https://ada:word@b.invalid"] },
])("nothing is fetched without the login of %j", (access) => {
  expect(withoutLogins({ env: {}, options: [], read: [], ...access })).toBeUndefined();
});

import { expect, test } from "vitest";
import { connectionName } from "./connection-name";

test.each([
  ["Netlify's API documentation", "netlify_api"],
  ["Swagger Petstore - OpenAPI 3.0", "swagger_petstore"],
  ["Billing v2", "billing"],
  ["Route 53", "route_53"],
  ["OpenAPI Specification", "api"],
  ["", "api"],
])("%j suggests %s", (title, name) => {
  expect(connectionName(title)).toBe(name);
});

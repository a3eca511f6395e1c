import { expect, test } from "vitest";
import { readRemote } from "./remote";

test.each([
  ["https://github.com/Acme/skills.git", "https://github.com/Acme/skills"],
  [
    "https://x-access-token:s3cret@github.com/acme/skills/?private_token=s3cret#x",
    "https://github.com/acme/skills",
  ],
  ["http://s3cret@github.com:8080/acme/skills", "http://github.com:8080/acme/skills"],
  ["git@github.com:acme/skills.git", "https://github.com/acme/skills"],
  ["ssh://git:s3cret@github.com:2222/acme/skills.git", "https://github.com/acme/skills"],
  ["ftp://me:s3cret@github.com/acme/skills", undefined],
])("%s is one repository, with no login", (remote, url) => {
  expect(readRemote(remote)).toEqual({ id: "github.com/acme/skills", url });
});

test.each([
  "javascript:alert(1)",
  "work:acme/skills",
  "/srv/skills.git",
  "file:///srv/skills",
  "ext::ssh -i key host",
  "",
])("%s gives no link", (remote) => expect(readRemote(remote)?.url).toBeUndefined());

test.each([
  "https://me:12/s3cret@github.com/acme/skills",
  "https://me:#s3cret@github.com/a",
  "https::https://me:s3cret@a.b/c",
])("a login that is hard to tell from the rest is not kept: %s", (remote) =>
  expect(JSON.stringify(readRemote(remote) ?? "")).not.toContain("s3cret"),
);

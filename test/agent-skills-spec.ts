import { load } from "js-yaml";
import { expect } from "vitest";

const KEYS = ["name", "description", "license", "compatibility", "allowed-tools", "metadata"];

/** The rules of the Agent Skills specification, with the frontmatter cut as its reference validator cuts it. */
export function expectValidSkillMd(text, folderName) {
  expect(text.startsWith("---\n")).toBe(true);
  const fields = load(text.split("---")[1]);
  expect(KEYS).toEqual(expect.arrayContaining(Object.keys(fields)));
  expect(fields.name).toBe(folderName);
  expect(fields.name).toMatch(/^(?=.{1,64}$)[a-z0-9]+(-[a-z0-9]+)*$/);
  expect(fields.description).toMatch(/^.{1,1024}$/su);
  expect(fields.compatibility ?? "any").toMatch(/^.{1,500}$/su);
}

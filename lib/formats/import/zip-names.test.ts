import { crc32 } from "node:zlib";
import { expect, test } from "vitest";
import { encodeText } from "@/lib/formats/text/encode-document";
import { legacyZipOf } from "@/test/zip";
import { readFiles } from "./read-files";

/** The skill's paths, or why the zip was refused. */
async function pathsOf(names, mentions, charset, options) {
  const files = Object.fromEntries(names.map((name) => [`menu/${name}`, "Text"]));
  const manifest = `---\ndescription: Explain the menu.\n---\nSee ${mentions}.`;
  const bytes = await legacyZipOf({ "menu/SKILL.md": manifest, ...files }, charset, options);
  const { entries, rejected } = await readFiles([{ path: "menu.zip", bytes }]);
  return rejected[0]?.message ?? Object.keys(entries[0].document.files).sort();
}

test.each([
  ["gbk", ["菜单/午餐.md", "菜单/晚餐.md", "说明.txt"]],
  ["big5", ["功能表.md", "許可.md"]],
  ["shift_jis", ["予定表", "ソース/表.md"]],
  ["euc-kr", ["메뉴.md", "가격.md"]],
  ["ibm866", ["меню.md"]],
  ["windows-1252", ["entrées.md", "café.md"]],
  ["utf-8", ["crème.md"]],
])("names in %s are read when the skill mentions one", async (charset, names) => {
  expect(await pathsOf(names, names[0], charset)).toEqual(names.toSorted());
});

test("names in GBK that are also valid UTF-8 are read as the skill spells them, or refused", async () => {
  expect(encodeText("目录", "gbk").toString()).not.toContain("\uFFFD");
  expect(await pathsOf(["目录.md"], "目录.md", "gbk")).toEqual(["目录.md"]);
  expect(await pathsOf(["目录.md"], "the list", "gbk")).toContain("encoding is unknown");
});

test("one confirmed letter of a single-byte page does not vouch for another", async () => {
  expect(await pathsOf(["café.md", "smørbrød.md"], "café.md", "windows-1252")).toContain(
    "encoding is unknown",
  );
});

test("unmarked UTF-8 needs no mention where it cannot be chance", async () => {
  const fromMac = { msDosCompatible: false, versionMadeBy: 0x031e };
  expect(await pathsOf(["crème.md"], "the list", "utf-8", fromMac)).toEqual(["crème.md"]);
  expect(await pathsOf(["菜单.md"], "the list", "utf-8")).toEqual(["菜单.md"]);
});

test("the Unicode path field needs no mention", async () => {
  const head = Buffer.from([1, 0, 0, 0, 0]);
  head.writeUInt32LE(crc32(encodeText("menu/酒水.md", "gbk")), 1);
  // Its checksum fits one name, so the other entry ignores it.
  const extraField = new Map([[0x7075, Buffer.concat([head, Buffer.from("menu/酒水.md")])]]);
  expect(await pathsOf(["酒水.md"], "the list", "gbk", { extraField })).toEqual(["酒水.md"]);
});

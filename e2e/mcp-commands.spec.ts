import { commandFolder } from "@/test/command-folder";
import { expectAccessible } from "./support/accessibility";
import { button, confirm, dialogField, press } from "./support/controls";
import { expect, test } from "./support/test";

test("a pasted block becomes a command, whose state and output show on its page", async ({
  signedInPage: page,
}) => {
  const { folder, script, remove } = await commandFolder();
  const mcpServers = {
    "help desk": { command: "node", args: [script], env: { API_KEY: `\${input:key}` } },
    boxed: { command: "docker", args: ["run", "-i", "desk"] },
  };
  await page.goto("/connections");
  await press(page, "Paste MCP servers");
  await dialogField(page, "Settings").fill(JSON.stringify({ mcpServers }));
  await press(page, "Preview");
  await expect(page.getByRole("region", { name: "boxed" })).toContainText("cannot run in the sandbox");
  await press(page, "Add 1 connection");
  await expect(page.getByRole("dialog")).toContainText("Give this placeholder's value");
  await dialogField(page, "input:key").fill("key-0123456789");
  await press(page, `Add ${folder}`);
  await expectAccessible(page);
  await confirm(page, "Add 1 connection");

  await page.goto("/connections?connection=help_desk");
  const process = page.getByRole("region", { name: "Process" });
  await expect(process).toContainText("has not run");
  await expect(dialogField(page, "Path of folder 1")).toHaveValue(folder);
  await press(page, "Test");
  await expect(page.getByRole("dialog")).toContainText("lists 12 tools");
  await expect(process).toContainText("Running");
  await expectAccessible(page);

  await page.getByRole("textbox", { name: "Arguments" }).fill(`${script}\nbroken`);
  await press(page, "Save connection");
  await expect(page.getByRole("dialog")).toContainText("enter this value again");
  await dialogField(page, "Value of variable 1").fill("key-9876543210");
  await confirm(page, "Save connection");
  await page.goto("/connections?connection=help_desk");
  await press(page, "Test");
  await expect(process).toContainText("It exited with code 3");
  await expect(process).toContainText("Lost the key [hidden]");

  await page.goto("/connections");
  await press(page, "Paste MCP servers");
  const again = { "help desk": { command: "node", args: [script, "broken"] } };
  await dialogField(page, "Settings").fill(JSON.stringify({ mcpServers: again }));
  await press(page, "Preview");
  await expect(page.getByRole("region", { name: "help desk" })).toContainText("Already connected");
  await expect(button(page, "Add 0 connections")).toBeDisabled();
  await remove();
});

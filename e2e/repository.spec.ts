import { readFile } from "node:fs/promises";
import { gatherRequest } from "@/lib/cli/repository/gather-request";
import { gitRepository } from "@/test/git-repository";
import { expectAccessible } from "./support/accessibility";
import { save, textbox } from "./support/controls";
import { expect, test } from "./support/test";

test("marks what a repository manages, and offers an edit as a patch that Git takes", async ({
  signedInPage: page,
  skillyard,
}) => {
  const repo = gitRepository("https://ci:its-login@git.example.com/acme/skills.git");
  const send = async (verb: string) =>
    (await skillyard.api("POST", `/repository/${verb}`, { body: (await gatherRequest(repo.folder)).request }))
      .body;
  const markdown = (description: string) => `---\n# Ours\ndescription: ${description}\n---\n\nSay hello.\n`;
  try {
    const commit = repo.commit({
      "greet/SKILL.md": markdown("Greets a guest."),
      "_agents/kiosk.yaml": "description: The lobby's screen.\n",
      "_connections/mail.yaml": "type: email\ntransport: outbox\nfrom: desk@example.com\n",
      "_alerts/oncall.yaml": "type: email\nconnection: mail\nto: [ops@example.com]\n",
    });
    expect((await send("apply")).problems).toEqual([]);
    await skillyard.api("PUT", "/skills/by_hand", { body: { description: "Made here." } });

    await page.goto("/skills");
    await expect(page.getByRole("row", { name: "greet" }).getByTitle("Managed in")).toBeVisible();
    await expect(page.getByRole("row", { name: "by_hand" }).getByTitle("Managed in")).toHaveCount(0);
    for (const path of [
      "/agents/kiosk",
      "/connections?connection=mail",
      "/settings/alerts",
      "/skills/greet",
    ]) {
      await page.goto(path);
      await expect(page.getByRole("link", { name: commit.slice(0, 7) })).toHaveAttribute(
        "href",
        `https://git.example.com/acme/skills/commit/${commit}`,
      );
    }
    expect(await page.content()).not.toContain("its-login");
    await expect(page.getByRole("button", { name: "Get patch" })).toHaveCount(0);

    // Text that is typed before the page has come alive joins the old text.
    await expect(async () => {
      await textbox(page, "Description").fill("Welcomes a guest.");
      await expect(page.getByText("Unsaved")).toBeVisible({ timeout: 1_000 });
      expect(await textbox(page, "Description").inputValue()).toBe("Welcomes a guest.");
    }).toPass();
    await save(page, "Save draft");
    await page.getByRole("button", { name: "Get patch" }).click();
    await expect(page.getByRole("dialog")).toContainText("+description: Welcomes a guest.");
    await expectAccessible(page);
    const downloading = page.waitForEvent("download");
    await page.getByRole("button", { name: "Download patch" }).click();
    repo.applyPatch(await readFile(await (await downloading).path(), "utf8"));
    expect(repo.read("greet/SKILL.md")).toBe(markdown("Welcomes a guest."));

    const next = repo.commit();
    expect(await send("apply")).toMatchObject({
      applied: true,
      changes: [{ name: "greet", channel: "stable" }],
    });
    await page.reload();
    await expect(page.getByRole("link", { name: next.slice(0, 7) })).toBeVisible();
    await expect(page.getByRole("button", { name: "Get patch" })).toHaveCount(0);
  } finally {
    repo.remove();
  }
});

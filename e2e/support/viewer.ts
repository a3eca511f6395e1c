import type { Page } from "@playwright/test";
import { startSession } from "./sign-in";
import type { Skillyard } from "./start-skillyard";

export const VIEWER = { email: "vera@example.com", password: "a viewer's password" };

export async function signInAsNewViewer(page: Page, skillyard: Skillyard): Promise<void> {
  await skillyard.api("POST", "/users", { body: { ...VIEWER, name: "Vera", role: "viewer" } });
  await startSession(page.context(), VIEWER);
}

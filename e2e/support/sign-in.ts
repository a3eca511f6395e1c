import { type BrowserContext, expect, type Page } from "@playwright/test";
import { ADMIN } from "./start-skillyard";

type Login = typeof ADMIN;

export async function signIn(page: Page, { email, password }: Login = ADMIN): Promise<void> {
  await page.goto("/sign-in");
  await page.getByLabel("Email", { exact: true }).fill(email);
  await page.getByLabel("Password", { exact: true }).fill(password);
  await page.getByRole("button", { name: "Sign in", exact: true }).click();
  await page.waitForURL(({ pathname }) => pathname !== "/sign-in");
}

/** Sends what the sign-in form sends, without opening a page. */
export async function startSession({ request }: BrowserContext, { email, password }: Login): Promise<void> {
  const { csrfToken } = await (await request.get("/api/auth/csrf")).json();
  const form = { csrfToken, email, password, json: "true" };
  await expect(await request.post("/api/auth/callback/credentials", { form })).toBeOK();
}

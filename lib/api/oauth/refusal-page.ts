import escapeHtml from "escape-html";

/** For a person whose app sent a request that cannot be used. It needs no session, so it stands alone. */
export function refusalPage(reason: string, back?: string): string {
  const link =
    back && `<p><a href="${escapeHtml(back)}">Go back to ${escapeHtml(new URL(back).host)}</a></p>`;
  return `<!doctype html>
<html lang="en">
<meta name="viewport" content="width=device-width, initial-scale=1">
<meta name="color-scheme" content="light dark">
<title>Cannot sign in · Skillyard</title>
<main style="display:grid;place-content:center;min-height:90vh;max-width:32rem;margin:auto;padding:0 1rem;text-align:center;font:14px system-ui;overflow-wrap:anywhere">
<h1 style="font-size:1rem;margin:0">Your app's request to sign in was refused</h1>
<p>${escapeHtml(reason)}</p>
${link ?? ""}
</main>`;
}

/** `id` is the same over https and ssh. `url` is where a browser finds it. Neither holds a login. */
export type Remote = { id: string; url?: string };

const SCP_LIKE = /^(?:[^/]*@)?([\w.-]{2,}):(?!\/\/|:)(.+)$/;

const trimmed = (path: string): string => path.replace(/^\/+|(\.git)?\/*$/g, "");

/** Reads the address of a Git remote. Undefined for one that it cannot tell a login from. */
export function readRemote(written: string): Remote | undefined {
  if (written.startsWith("/")) return { id: `/${trimmed(written)}` };
  const [, host, path] = SCP_LIKE.exec(written) ?? [];
  const url = URL.parse(host ? `ssh://${host}/${path}` : written);
  if (url?.protocol === "file:") return { id: `/${trimmed(url.pathname)}` };
  // A password with a slash in it ends up in the path.
  if (!url?.hostname || /@/.test(url.pathname + url.search + url.hash)) return undefined;
  const place = trimmed(url.pathname);
  const id = `${url.hostname}/${place}`.toLowerCase();
  if (/^https?:$/.test(url.protocol)) return { id, url: `${url.origin}/${place}` };
  // A host without a dot is an alias in someone's ssh settings.
  const hasPages = /^(git\+)?ssh:$|^git:$/.test(url.protocol) && url.hostname.includes(".");
  return { id, url: hasPages ? `https://${url.hostname}/${place}` : undefined };
}

export function commitUrl(url: string | null, commit: string | null): string | null {
  if (!url || !commit) return null;
  return `${url}/${new URL(url).hostname === "bitbucket.org" ? "commits" : "commit"}/${commit}`;
}

import type { ReactNode } from "react";
import type { ManagedMark } from "@/lib/repository/list-managed";

export function CommitLink({ commit, commit_url, uncommitted }: ManagedMark): ReactNode {
  if (!commit) return "with no commit";
  const short = <span className="font-mono">{commit.slice(0, 7)}</span>;
  return (
    <>
      at{" "}
      {commit_url ? (
        <a href={commit_url} target="_blank" rel="noreferrer" className="underline">
          {short}
        </a>
      ) : (
        short
      )}
      {uncommitted && " with uncommitted changes"}
    </>
  );
}

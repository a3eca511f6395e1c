"use client";

import type { ReactNode } from "react";
import { Button } from "@/components/ui/button";
import { Callout } from "@/components/ui/callout";
import { pluralize } from "@/lib/platform/pluralize";
import type { KnownConnection } from "./connection-choice";
import { DropZone } from "./drop-zone";
import { ImportPreview } from "./import-preview";
import { ImportProgress } from "./import-progress";
import { ImportResult } from "./import-result";
import { type Import, useImport } from "./use-import";

function announcement({ progress, preview, isStale }: Import): string {
  if (progress) return "Working…";
  if (!preview || isStale) return "";
  return `The preview is ready: ${pluralize(preview.imported.length, "skill")}, and ${preview.rejected.length} unreadable.`;
}

export function ImportFlow(props: { agents: string[]; connections: KnownConnection[] }): ReactNode {
  const work = useImport();
  const { upload, preview, result, progress, problem } = work;
  if (result) return <ImportResult report={result} onReset={work.reset} />;
  return (
    <>
      <DropZone
        upload={upload}
        disabledReason={Boolean(work.isSaving) && "Wait for the import to end."}
        onFiles={work.choose}
      />
      <p role="status" className="sr-only">
        {announcement(work)}
      </p>
      {problem && (
        <Callout
          tone="danger"
          className="wrap-anywhere"
          action={upload && <Button onClick={() => work.revise()}>Preview again</Button>}
        >
          {problem}
        </Callout>
      )}
      {preview && <ImportPreview report={preview} work={work} {...props} />}
      {!preview && progress && <ImportProgress {...progress} />}
    </>
  );
}

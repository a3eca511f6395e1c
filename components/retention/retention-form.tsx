"use client";

import { type ReactNode, useState } from "react";
import { previewRetentionAction, setRetentionAction } from "@/app/(console)/settings/data/actions";
import { Button } from "@/components/ui/button";
import { ConfirmDialog } from "@/components/ui/confirm-dialog";
import { Field } from "@/components/ui/field";
import { pluralize } from "@/components/ui/format";
import { Input } from "@/components/ui/input";
import { useAction } from "@/components/ui/use-action";
import { useUnsavedGuard } from "@/components/ui/use-unsaved-guard";
import { useWhyNot } from "@/components/ui/viewer";
import type { RetentionPreview } from "@/lib/insights/retention/preview-retention";
import { DoomedPayloads } from "./doomed-payloads";

export function RetentionForm({ days }: { days: number }): ReactNode {
  const [typed, setTyped] = useState(String(days));
  const [asking, setAsking] = useState<RetentionPreview>();
  const reason = useWhyNot("settings:manage");
  const save = useAction(setRetentionAction, {
    success: ({ retention_days }) => `Payloads are kept for ${pluralize(retention_days, "day")}`,
    onSuccess: () => setAsking(undefined),
  });
  // Even a higher number is counted first, since someone else may have raised the setting further meanwhile.
  const preview = useAction(previewRetentionAction, {
    quiet: true,
    refresh: false,
    onSuccess: (found) => {
      const { retention_days, deletes } = found;
      if (retention_days < days || deletes.some(({ rows }) => rows > 0)) setAsking(found);
      else save.run({ retention_days });
    },
  });
  useUnsavedGuard(Number(typed) !== days);
  return (
    <>
      <form
        noValidate
        aria-label="Retention"
        onSubmit={(event) => {
          event.preventDefault();
          preview.run({ retention_days: Number(typed) });
        }}
      >
        <Field
          label="Days to keep payloads"
          error={preview.errorAt("retention_days") ?? preview.failure?.message}
          hint="Before a lower number is saved, you see how much it would delete."
        >
          <div className="flex gap-2">
            <Input
              inputMode="numeric"
              autoComplete="off"
              className="w-20"
              disabled={Boolean(reason)}
              value={typed}
              onChange={({ target }) => setTyped(target.value)}
            />
            <Button type="submit" disabledReason={reason} pending={preview.pending || save.pending}>
              Save
            </Button>
          </div>
        </Field>
      </form>
      {asking && (
        <ConfirmDialog
          open
          onOpenChange={() => setAsking(undefined)}
          title={`Keep payloads for ${pluralize(asking.retention_days, "day")}?`}
          description="What is deleted cannot be brought back. The dashboards keep their figures."
          confirmLabel={asking.deletes.some(({ rows }) => rows > 0) ? "Save and delete" : "Save"}
          pending={save.pending}
          onConfirm={() => save.run({ retention_days: asking.retention_days })}
        >
          <DoomedPayloads {...asking} />
        </ConfirmDialog>
      )}
    </>
  );
}

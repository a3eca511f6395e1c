import type { ReactNode } from "react";
import { Callout } from "@/components/ui/callout";
import { CodeBlock } from "@/components/ui/code-block";
import { sentenceCase } from "@/components/ui/sentence-case";
import type { TracedError } from "@/lib/calls/call";

/** Its carets point at the line above them, and its cause comes last. */
const TRACEBACK = { wrap: false, maxHeight: 560 };

export function CallError({ error }: { error: TracedError }): ReactNode {
  const { kind, message, fields, detail } = error;
  const isTraceback = /^ *File ".*", line \d+/m.test(detail ?? "");
  return (
    <div className="flex flex-col gap-2">
      <Callout tone="danger" title={sentenceCase(kind)} className="wrap-anywhere">
        {fields?.length ? (
          <ul>
            {fields.map((field) => (
              <li key={field.path + field.message}>
                {field.path && <code className="font-mono text-xs">{field.path}: </code>}
                {field.message}
              </li>
            ))}
          </ul>
        ) : (
          <p className="whitespace-pre-wrap">{message}</p>
        )}
      </Callout>
      {detail && (
        <CodeBlock
          title="Detail for operators"
          code={detail}
          {...(isTraceback ? TRACEBACK : { maxHeight: 240 })}
        />
      )}
    </div>
  );
}

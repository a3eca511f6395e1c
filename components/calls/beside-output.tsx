import type { ReactNode } from "react";
import { JsonView } from "@/components/ui/json-view";
import { Labelled } from "@/components/ui/labelled";
import type { CallView } from "@/lib/calls/get-call";

/** What the caller got with the output. Its files are listed with the call's artifacts. */
export function BesideOutput({ call: { headers, content } }: { call: CallView }): ReactNode {
  return (
    <>
      {headers && (
        <Labelled title="Response headers" hint="Passed on with the output.">
          <JsonView value={headers} maxHeight={200} />
        </Labelled>
      )}
      {content && (
        <Labelled title="Content blocks" hint="From the MCP server, in its order.">
          <JsonView value={content} maxHeight={280} />
        </Labelled>
      )}
    </>
  );
}

import { type ReactNode, useState } from "react";
import { Field } from "@/components/ui/field";
import { Select } from "@/components/ui/select";
import type { UrlState } from "@/components/ui/use-url-state";
import { versionLabels } from "@/lib/skills/lineage/verdict";
import type { VersionSummary } from "@/lib/skills/list-versions";

export function VersionField({
  version,
  versions,
  url,
}: {
  version: string;
  versions: VersionSummary[];
  url: UrlState<"version">;
}): ReactNode {
  const [asked, setAsked] = useState(version);
  return (
    <Field label="Version">
      <Select
        value={url.pending ? asked : version}
        onChange={({ target }) => {
          setAsked(target.value);
          url.set({ version: target.value });
        }}
      >
        {versions.map((each) => (
          <option key={each.version} value={each.version}>
            {[each.version, ...each.channels, ...versionLabels(each)].join(" · ")}
          </option>
        ))}
      </Select>
    </Field>
  );
}

import type { ReactNode } from "react";
import { Field } from "@/components/ui/field";
import { Select } from "@/components/ui/select";
import { sentenceCase } from "@/components/ui/sentence-case";
import type { Role } from "@/lib/access/permissions";

const SUMMARIES: Record<Role, string> = {
  none: "Signs in to MCP clients, and sees nothing here but their account.",
  viewer: "Reads skills, calls and the audit log. Changes nothing.",
  operator: "Edits and publishes skills, and manages agents.",
  admin: "Does everything, including connections, users and tokens.",
};

type Props<R> = { roles: readonly R[]; value: R; onChange: (role: R) => void };

export function RoleField<R extends Role>({ roles, value, onChange }: Props<R>): ReactNode {
  return (
    <Field label="Role" hint={SUMMARIES[value]}>
      <Select value={value} onChange={({ target }) => onChange(target.value as R)}>
        {roles.map((role) => (
          <option key={role} value={role}>
            {sentenceCase(role)}
          </option>
        ))}
      </Select>
    </Field>
  );
}

import type { ReactNode } from "react";
import { Field } from "@/components/ui/field";
import { Select } from "@/components/ui/select";
import { sentenceCase } from "@/components/ui/sentence-case";
import { ROLES, type Role } from "@/lib/access/permissions";

const SUMMARIES: Record<Role, string> = {
  viewer: "Reads skills, calls and the audit log. Changes nothing.",
  operator: "Edits and publishes skills, and manages agents.",
  admin: "Does everything, including connections, users and tokens.",
};

export function RoleField({ value, onChange }: { value: Role; onChange: (role: Role) => void }): ReactNode {
  return (
    <Field label="Role" hint={SUMMARIES[value]}>
      <Select value={value} onChange={({ target }) => onChange(target.value as Role)}>
        {ROLES.map((role) => (
          <option key={role} value={role}>
            {sentenceCase(role)}
          </option>
        ))}
      </Select>
    </Field>
  );
}

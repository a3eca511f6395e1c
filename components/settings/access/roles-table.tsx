"use client";

import { Check, Minus } from "lucide-react";
import type { ReactNode } from "react";
import { type Column, DataTable } from "@/components/ui/data-table";
import { sentenceCase } from "@/components/ui/sentence-case";
import { can, PERMISSIONS, type Permission, ROLES } from "@/lib/access/permissions";
import { inWords } from "@/lib/platform/message";

type Row = { permission: Permission };

const ROWS = Object.keys(PERMISSIONS).map((permission) => ({ permission }) as Row);

const COLUMNS: Column<Row>[] = [
  {
    id: "permission",
    header: "Permission",
    csv: { Permission: (row) => row.permission, Allows: (row) => inWords(`permission.${row.permission}`) },
    cell: ({ permission }) => sentenceCase(inWords(`permission.${permission}`)),
  },
  ...ROLES.map(
    (role): Column<Row> => ({
      id: role,
      header: sentenceCase(role),
      csv: ({ permission }) => can(role, permission),
      className: "px-1.5 text-center sm:w-32",
      cell: ({ permission }) =>
        can(role, permission) ? (
          <Check role="img" aria-label="Yes" className="mx-auto text-success" />
        ) : (
          <Minus role="img" aria-label="No" className="mx-auto text-line-strong" />
        ),
    }),
  ),
];

export function RolesTable(): ReactNode {
  return (
    <DataTable label="Roles" rows={ROWS} rowKey={({ permission }) => permission} columns={COLUMNS} flush />
  );
}

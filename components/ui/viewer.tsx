"use client";

import { createContext, type ReactNode, use } from "react";
import type { Permission, Role } from "@/lib/access/permissions";

export type Viewer = {
  name: string;
  email: string;
  role: Role;
  refusals: Partial<Record<Permission, string>>;
};

const ViewerContext = createContext<Viewer>({ name: "", email: "", role: "viewer", refusals: {} });

export function ViewerProvider({ viewer, children }: { viewer: Viewer; children: ReactNode }): ReactNode {
  return <ViewerContext value={viewer}>{children}</ViewerContext>;
}

export function useViewer(): Viewer {
  return use(ViewerContext);
}

/** Why the signed-in user may not do this, or undefined. It only explains: the verb does the refusing. */
export function useWhyNot(permission: Permission | undefined): string | undefined {
  const { refusals } = useViewer();
  return permission && refusals[permission];
}

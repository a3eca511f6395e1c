"use client";

import { createContext, type ReactNode, use } from "react";
import type { ManagedMark } from "@/lib/repository/list-managed";

const Marks = createContext<ManagedMark[]>([]);

/** Tells the rows and panels below it which things of one kind a repository manages. */
export function ManagedMarks({ marks, children }: { marks: ManagedMark[]; children: ReactNode }): ReactNode {
  return <Marks value={marks}>{children}</Marks>;
}

export function useMark(name: string): ManagedMark | undefined {
  return use(Marks).find((mark) => mark.name === name);
}

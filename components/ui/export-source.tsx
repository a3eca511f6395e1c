"use client";

import { createContext, type ReactNode, useContext } from "react";

type Props = {
  /** The path of a REST list, such as `/calls`: a GET `verbRoute` that returns `items`. */
  list: string;
  /** The filters and order that the page gave that list's verb. Paging is ignored. */
  query?: Record<string, string | number | boolean | null | undefined>;
  children: ReactNode;
};

const Address = createContext<string | undefined>(undefined);

/** Goes around a paged table, so that it exports every row that matches and not only those in view. */
export function ExportSource({ list, query = {}, children }: Props): ReactNode {
  const given = Object.entries(query).flatMap(([name, value]) => (value == null ? [] : [[name, `${value}`]]));
  return <Address value={`/export${list}?${new URLSearchParams(given)}`}>{children}</Address>;
}

export function useExportAddress(): string | undefined {
  return useContext(Address);
}

import { z } from "zod";

export type Paging = { page: number; limit: number };

/** Counted from 1. */
export const pageSchema = z.coerce.number().int().min(1).max(1_000_000).default(1);

export function pageOf<Item>(items: Item[], { page, limit }: Paging): Item[] {
  return items.slice((page - 1) * limit, page * limit);
}

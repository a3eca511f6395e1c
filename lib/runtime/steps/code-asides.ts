import { z } from "zod";
import type { Json } from "@/lib/platform/json";
import { type Aside, moved } from "@/lib/runtime/output/asides";

const path = z.array(z.string());
const placesSchema = z.array(z.object({ request: z.int(), from: path, to: path })).catch([]);

/** Follows what came beside the answers to one function's requests into what the function returns. */
export class CodeAsides {
  readonly #byRequest: Aside[][] = [];
  #places: z.output<typeof placesSchema> = [];

  /** The number that the next request will have. */
  get nextRequest(): number {
    return this.#byRequest.length;
  }

  /** For the next call of `ctx`. The guest counts the same ones. */
  open(method: string): Aside[] {
    const asides: Aside[] = [];
    if (method === "http" || method === "mcp" || method === "skill") this.#byRequest.push(asides);
    return asides;
  }

  /** The guest says where it returns the very objects that it was given. An equal one may be a choice of fields. */
  place(places: Json | undefined): void {
    this.#places = placesSchema.parse(places);
  }

  in(output: Json): Aside[] {
    if (typeof output !== "string")
      return this.#places.flatMap(({ request, from, to }) => moved(this.#byRequest[request] ?? [], from, to));
    const source = this.#byRequest.flat().findLast(({ value }) => value === output);
    return source ? [{ ...source, at: [] }] : [];
  }
}

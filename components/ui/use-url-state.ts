import { type Options, parseAsString, useQueryStates } from "nuqs";
import { useTransition } from "react";

/** A parameter that is absent reads as "", and setting "" or null removes it. */
const TEXT = parseAsString.withDefault("");

/** A different filter or order starts again from the first page. */
export const FIRST_PAGE = { page: null, cursor: null };

export type UrlState<Name extends string> = {
  values: Record<Name, string>;
  set: (changes: Partial<Record<Name | keyof typeof FIRST_PAGE, string | null>>, options?: Options) => void;
  pending: boolean;
};

/** Parameters that the page is loaded by, so a change asks the server again. For others, use nuqs itself. */
export function useUrlState<Name extends string>(...names: Name[]): UrlState<Name> {
  const [pending, startTransition] = useTransition();
  const parsers = Object.fromEntries([...names, ...Object.keys(FIRST_PAGE)].map((name) => [name, TEXT]));
  const [values, setValues] = useQueryStates(parsers, { shallow: false, startTransition });
  return {
    values: values as Record<Name, string>,
    pending,
    set: (changes, options) => {
      // nuqs gathers changes for a moment before it sends them, and that is a wait too.
      const sent = setValues(changes, options);
      startTransition(async () => void (await sent));
    },
  };
}

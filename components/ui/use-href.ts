import { usePathname, useSearchParams } from "next/navigation";

/** Gives this page's address with some parameters changed. One without a value is removed. */
export function useHref(): (changes: Record<string, string | number | null | undefined>) => string {
  const pathname = usePathname();
  const current = useSearchParams();
  return (changes) => {
    const params = new URLSearchParams(current);
    for (const [name, value] of Object.entries(changes)) {
      if (value) params.set(name, String(value));
      else params.delete(name);
    }
    return params.size > 0 ? `${pathname}?${params}` : pathname;
  };
}

import { type MouseEvent, useSyncExternalStore } from "react";

/** Longer than the slowest double click that systems allow for. */
const HOLD_MS = 1_000;
const SAME_SPOT_PX = 8;

let isHeld = false;
const listeners = new Set<() => void>();

function setHeld(held: boolean): void {
  isHeld = held;
  for (const listener of listeners) listener();
}

function subscribe(listener: () => void): () => void {
  listeners.add(listener);
  return () => listeners.delete(listener);
}

/** For a moment no other decision is taken, and nothing that moves under the pointer is clicked. */
function holdClicks(first: MouseEvent): void {
  const swallow = (event: globalThis.MouseEvent): void => {
    const distance = Math.hypot(event.clientX - first.clientX, event.clientY - first.clientY);
    // A key press has no count of clicks, and no place.
    if (event.detail === 0 || distance > SAME_SPOT_PX) return;
    event.preventDefault();
    event.stopPropagation();
  };
  window.addEventListener("click", swallow, true);
  setHeld(true);
  setTimeout(() => {
    window.removeEventListener("click", swallow, true);
    setHeld(false);
  }, HOLD_MS);
}

type ButtonProps = { onClick: (event: MouseEvent) => void; "aria-disabled"?: true };

/** For a button that decides something. Its opposite may take its place before the second half of a double click. */
export function useDeliberateClick(act: () => unknown): ButtonProps {
  const held = useSyncExternalStore(
    subscribe,
    () => isHeld,
    () => false,
  );
  function onClick(event: MouseEvent): void {
    if (isHeld) return;
    holdClicks(event);
    act();
  }
  return { onClick, ...(held && { "aria-disabled": true }) };
}

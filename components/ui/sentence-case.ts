/** `user.role_changed` becomes "User role changed". */
export function sentenceCase(text: string): string {
  return text.replace(/[._]/g, " ").replace(/^./, (first) => first.toUpperCase());
}

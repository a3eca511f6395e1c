const VARIABLE =
  "python_(?:full_)?version|os_name|sys_platform|implementation_(?:name|version)|" +
  "platform_(?:release|system|version|machine|python_implementation)";
const VALUE = `(?:${VARIABLE}|"[\\w .*+!,-]*")`;
const COMPARISON = `[( ]*${VALUE} *(?:===?|~=|!=|<=?|>=?|not in|in) *${VALUE}[) ]*`;
const MARKER = new RegExp(`^${COMPARISON}(?:(?:and|or)${COMPARISON})*$`);
const MAX_LENGTH = 400;

/** Whether text is one of PEP 508's conditions, such as `python_version < "3.11"`, and nothing else. */
export function isMarker(text: string): boolean {
  return text.length <= MAX_LENGTH && MARKER.test(text) && text.split("(").length === text.split(")").length;
}

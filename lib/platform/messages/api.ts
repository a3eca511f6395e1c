export const API = {
  "input.differs_from_address": "The address gives another one, and this cannot change it.",
  "input.misplaced_dry_run": "A dry run cannot be asked for here. Put dry_run at the top of the body of /tool-calls or /skills/'{name}'/call.",
  "input.misplaced_field": 'There is no such field here. Send "{misplaced}" in the {place}.',
  "origin.console_only": "Only the console's own pages may use this. Programs use {apiPath}.",
  "playground.message_too_long": "The message is too long. Use at most 100,000 characters.",
  "server.action_failed": "Something went wrong on the server. Try again; the server's log has the detail.",
  "session.signed_out": "You are signed out. Sign in from another tab, then try again here.",
  "upload.incomplete": "The upload did not arrive whole. Try again.",
  "upload.no_length": "The upload has no Content-Length. A proxy may have removed it.",
  "upload.sizes_differ": "The files' sizes do not add up. Choose them again.",
  "upload.too_large": "One import takes {max}. Import it in parts.",
} as const;

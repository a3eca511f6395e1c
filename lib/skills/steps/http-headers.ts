export const HEADER_NAME = /^[\w!#$%&'*+.^`|~-]+$/;

/** These describe the connection or the body's framing, which are the HTTP client's to set. */
export const RESERVED_HEADER =
  /^(host|connection|content-length|transfer-encoding|upgrade|keep-alive|expect)$/i;

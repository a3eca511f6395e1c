import type { Native } from "./bridge";

/** Text encodings, base64, cloning and UUIDs. Bytes cross to the thread as a string, one character each. */
export function dataGlobals(native: Native): Record<string, unknown> {
  const CHUNK = 8192;

  function toBinary(data: ArrayBuffer | ArrayBufferView): string {
    const bytes = ArrayBuffer.isView(data)
      ? new Uint8Array(data.buffer, data.byteOffset, data.byteLength)
      : new Uint8Array(data);
    const chunks: string[] = [];
    for (let at = 0; at < bytes.length; at += CHUNK) {
      chunks.push(Reflect.apply(String.fromCharCode, null, bytes.subarray(at, at + CHUNK)));
    }
    return chunks.join("");
  }

  class TextEncoder {
    readonly encoding = "utf-8";

    encode(text: unknown = ""): Uint8Array {
      const binary = native<string>("encodeText", String(text));
      const bytes = new Uint8Array(binary.length);
      for (let at = 0; at < bytes.length; at++) bytes[at] = binary.charCodeAt(at);
      return bytes;
    }
  }

  class TextDecoder {
    readonly encoding: string;
    readonly #options: TextDecoderOptions;

    constructor(label = "utf-8", options: TextDecoderOptions = {}) {
      this.encoding = native("nameEncoding", String(label));
      this.#options = options;
    }

    decode(data: ArrayBuffer | ArrayBufferView = new Uint8Array(), options?: TextDecodeOptions): string {
      if (options?.stream) throw new TypeError("Decoding a stream is not supported. Join the bytes first.");
      return native("decodeText", toBinary(data), this.encoding, this.#options);
    }
  }

  function clone(value: unknown, copies: Map<unknown, unknown>): unknown {
    if (typeof value === "function" || typeof value === "symbol") {
      throw Object.assign(new Error(`A ${typeof value} cannot be cloned.`), { name: "DataCloneError" });
    }
    if (typeof value !== "object" || value === null || value instanceof Number) return value;
    if (copies.has(value)) return copies.get(value);
    const copy = startCopy(value, copies);
    copies.set(value, copy);
    if (value instanceof Map && copy instanceof Map) {
      for (const [key, item] of value) copy.set(clone(key, copies), clone(item, copies));
    } else if (value instanceof Set && copy instanceof Set) {
      for (const item of value) copy.add(clone(item, copies));
    } else if (!ArrayBuffer.isView(value)) {
      for (const [key, item] of Object.entries(value)) {
        const property = { value: clone(item, copies), writable: true, enumerable: true, configurable: true };
        Object.defineProperty(copy, key, property);
      }
    }
    return copy;
  }

  function startCopy(value: object, copies: Map<unknown, unknown>): object {
    if (Array.isArray(value)) return new Array(value.length);
    if (value instanceof Map) return new Map();
    if (value instanceof Set) return new Set();
    if (value instanceof Date) return new Date(value.getTime());
    if (value instanceof RegExp) return new RegExp(value);
    if (value instanceof ArrayBuffer) return value.slice(0);
    if (value instanceof Error) return Object.assign(new Error(value.message), { name: value.name });
    if (!ArrayBuffer.isView(value)) return {};
    const length = "length" in value ? value.length : value.byteLength;
    return Reflect.construct(value.constructor, [clone(value.buffer, copies), value.byteOffset, length]);
  }

  return {
    TextEncoder,
    TextDecoder,
    atob: (text: unknown): string => native("atob", String(text)),
    btoa: (text: unknown): string => native("btoa", String(text)),
    structuredClone: (value: unknown): unknown => clone(value, new Map()),
    crypto: { randomUUID: (): string => native("randomUUID") },
  };
}

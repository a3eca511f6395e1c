import { createCipheriv, createDecipheriv, hkdfSync, randomBytes } from "node:crypto";
import { readJson, writeJson } from "./exact-json";
import { keyedHash } from "./keyed-hash";

const NONCE_BYTES = 12;
const TAG_BYTES = 16;

/** Encrypts with keys derived from the installation's secret. */
export class Vault {
  /** During a rotation, what it sealed can be opened too. */
  readonly previous: Vault | undefined;
  readonly #secret: string;
  readonly #keys = new Map<string, Buffer>();

  constructor(secret: string, previous?: string) {
    this.previous = previous ? new Vault(previous) : undefined;
    this.#secret = secret;
  }

  keyFor(purpose: string): Buffer {
    const key =
      this.#keys.get(purpose) ?? Buffer.from(hkdfSync("sha256", this.#secret, "skillyard", purpose, 32));
    this.#keys.set(purpose, key);
    return key;
  }

  /** Changes when a secret value does, and tells nothing else about it. */
  stamp(value: unknown): string {
    return keyedHash(this.keyFor("stamp"), JSON.stringify(value)).slice(0, 16);
  }

  sealBytes(bytes: Uint8Array): Buffer<ArrayBuffer> {
    const nonce = randomBytes(NONCE_BYTES);
    const cipher = createCipheriv("aes-256-gcm", this.keyFor("sealing"), nonce);
    const body = [cipher.update(bytes), cipher.final()];
    return Buffer.concat([nonce, cipher.getAuthTag(), ...body]);
  }

  /** Undefined when the bytes were sealed under another secret, or were tampered with. */
  openBytes(sealed: Uint8Array): Buffer | undefined {
    return this.#openOwn(sealed) ?? this.previous?.openBytes(sealed);
  }

  /** The very same bytes if they are under the present secret already. */
  reseal(sealed: Buffer): Buffer | undefined {
    if (this.#openOwn(sealed)) return sealed;
    const bytes = this.previous?.openBytes(sealed);
    return bytes && this.sealBytes(bytes);
  }

  #openOwn(sealed: Uint8Array): Buffer | undefined {
    try {
      const decipher = createDecipheriv(
        "aes-256-gcm",
        this.keyFor("sealing"),
        sealed.subarray(0, NONCE_BYTES),
      );
      decipher.setAuthTag(sealed.subarray(NONCE_BYTES, NONCE_BYTES + TAG_BYTES));
      return Buffer.concat([decipher.update(sealed.subarray(NONCE_BYTES + TAG_BYTES)), decipher.final()]);
    } catch {
      return undefined;
    }
  }

  seal(value: unknown): string {
    return this.sealBytes(Buffer.from(writeJson(value))).toString("base64url");
  }

  open<Value>(sealed: string): Value | undefined {
    const bytes = this.openBytes(Buffer.from(sealed, "base64url"));
    return bytes && (readJson(bytes.toString()) as Value);
  }
}

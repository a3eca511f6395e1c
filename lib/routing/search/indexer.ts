import { randomUUID } from "node:crypto";
import { LRUCache } from "lru-cache";
import { withDeadline } from "@/lib/platform/deadline";
import type { Platform } from "@/lib/platform/platform";
import { Backlog, type Need, type VectorOf } from "@/lib/routing/embedding/backlog";
import type { ReadyModel } from "@/lib/routing/embedding/embedder";
import type { Vector } from "@/lib/routing/embedding/protocol";
import { writeVectors } from "@/lib/routing/embedding/vector-store";
import type { SkillDefinition } from "@/lib/skills/document";
import { attachEntryVectors, createEntry, type Entry, entryTexts } from "./entry";
import {
  attachVectors,
  embeddedPassages,
  isEmbedded,
  type Request,
  readPart,
  readRequest,
  textsToEmbed,
} from "./request";
import { type Lesson, SkillIndex } from "./skill-index";
import { VectorTable } from "./vector-table";

/** Recent requests and examples are kept as they were read, with their vectors, up to about this many bytes. */
const REMEMBERED_BYTES = 60_000_000;
const BYTES = { request: 1_000, character: 6, term: 40 };
/** With this many jobs ahead of it, a search goes by words rather than wait. */
export const MAX_WAITING_JOBS = 200;
const PATIENCE_MS = { search: 10_000, draft: 60_000 };

/** Fills the index, and gives entries and requests their vectors under the current model. */
export class Indexer {
  readonly index = new SkillIndex();
  readonly #platform: Platform;
  readonly #kernel: WebAssembly.Module;
  readonly #requests = new LRUCache<string, Request>({
    maxSize: REMEMBERED_BYTES,
    sizeCalculation: ({ text, passages }) =>
      passages.reduce(
        (sum, { terms }) => sum + terms.length * BYTES.term,
        BYTES.request + text.length * BYTES.character,
      ),
    memoMethod: readRequest,
  });
  /** Searches store no vectors, since most are never wanted again. */
  readonly #unstored = new WeakSet<Request>();
  #current: { model: ReadyModel; skills: Backlog; requests: Backlog } | undefined;

  constructor(platform: Platform, kernel: WebAssembly.Module) {
    this.#platform = platform;
    this.#kernel = kernel;
  }

  readonly read = (text: string): Request => this.#requests.memo(readPart(text));

  /** Skills and their lessons that wait for vectors. */
  get pending(): number {
    return this.#current?.skills.size ?? 0;
  }

  /** Resolves once the previous model's work has stopped. */
  async useModel(model: ReadyModel | undefined): Promise<void> {
    const stopping = [this.#current?.skills.stop(), this.#current?.requests.stop()];
    const platform = this.#platform;
    this.#current = model && {
      model,
      skills: new Backlog(platform, model),
      requests: new Backlog(platform, model),
    };
    for (const { passages } of this.#requests.values())
      for (const passage of passages) passage.vector = undefined;
    this.index.resetVectors(model && new VectorTable(this.#kernel, model.dimensions));
    for (const entry of this.index.entries) if (entry) this.#queueEntry(entry);
    for (const [key, lessons] of this.index.lessons) this.setLessons(key, lessons);
    await Promise.all(stopping);
  }

  setSkill(key: string, definition: SkillDefinition | undefined): void {
    if (this.index.find(key)?.definition === definition) return;
    this.index.remove(key);
    this.#current?.skills.remove(key);
    if (!definition) return;
    const entry = createEntry(definition, this.read);
    this.index.put(entry);
    for (const example of definition.trigger.examples) this.read(example).leader ??= key;
    this.#queueEntry(entry);
  }

  setLessons(key: string, lessons: Lesson[]): void {
    if (lessons.length > 0) this.index.lessons.set(key, lessons);
    else this.index.lessons.delete(key);
    const requests = lessons.map(({ request }) => request).filter((request) => !isEmbedded(request));
    if (requests.length > 0) this.#current?.skills.add(`lessons of ${key}`, this.#needOf(requests));
    this.#store(lessons.map(({ request }) => request));
  }

  /** Gets vectors for these in the background. */
  prepare(requests: Request[]): void {
    const backlog = this.#current?.requests;
    for (const request of requests) {
      if (!isEmbedded(request) && !backlog?.has(request.text))
        backlog?.add(request.text, this.#needOf([request]));
    }
    this.#store(requests);
  }

  async drained(): Promise<void> {
    await Promise.all([this.#current?.skills.drained(), this.#current?.requests.drained()]);
  }

  /** A request with its vectors, unless there is no model to be had. */
  async readNow(text: string): Promise<Request> {
    const request = this.read(text);
    if (isEmbedded(request) || (this.#current?.model.process.load ?? 0) > MAX_WAITING_JOBS) return request;
    await this.#embedNow(textsToEmbed(request), "search", (vectorOf) => {
      attachVectors(request, vectorOf);
      this.#unstored.add(request);
    });
    return request;
  }

  /** An entry for a definition that is not in the index, and does not enter it. */
  async entryNow(definition: SkillDefinition): Promise<Entry> {
    const entry = createEntry(definition, this.read);
    const known = new Map(definition.trigger.examples.map(this.read).filter(isEmbedded).flatMap(vectorsIn));
    const missing = entryTexts(entry, this.read).filter((text) => !known.has(text));
    await this.#embedNow(missing, "draft", (vectorOf) =>
      attachEntryVectors(entry, this.read, (text) => known.get(text) ?? vectorOf(text)),
    );
    return entry;
  }

  /** Stored vectors, or new ones that wait behind every search. Undefined with no model, or after `ms`. */
  async vectorsFor(texts: string[], ms: number): Promise<VectorOf | undefined> {
    const backlog = this.#current?.requests;
    if (!backlog) return undefined;
    const key = randomUUID();
    const served = new Promise<VectorOf>((apply) => backlog.add(key, { texts: () => texts, apply }));
    return withDeadline({ ms }, () => served).catch(() => void backlog.remove(key));
  }

  async #embedNow(
    texts: string[],
    priority: keyof typeof PATIENCE_MS,
    apply: (vectorOf: VectorOf) => void,
  ): Promise<void> {
    const current = this.#current;
    if (!current) return;
    const vectors = await withDeadline({ ms: PATIENCE_MS[priority] }, () =>
      current.model.process.embed(texts, priority),
    ).catch((error: unknown) => this.#platform.log.warn({ err: error }, "Ranking by words alone for once"));
    if (vectors && current === this.#current) apply((text) => vectors[texts.indexOf(text)] as Vector);
  }

  #queueEntry(entry: Entry): void {
    this.#current?.skills.add(entry.key, {
      texts: () => entryTexts(entry, this.read),
      apply: (vectorOf) => {
        attachEntryVectors(entry, this.read, vectorOf);
        this.index.noteVector(entry);
      },
    });
  }

  #needOf(requests: Request[]): Need {
    return {
      texts: () => requests.flatMap(textsToEmbed),
      apply: (vectorOf) => {
        for (const request of requests) attachVectors(request, vectorOf);
      },
    };
  }

  #store(requests: Request[]): void {
    const unstored = requests.filter((request) => this.#unstored.delete(request) && isEmbedded(request));
    if (!this.#current || unstored.length === 0) return;
    writeVectors(this.#platform, this.#current.model.id, new Map(unstored.flatMap(vectorsIn))).catch(
      (error: unknown) => this.#platform.log.warn({ err: error }, "Cannot store the embeddings of requests"),
    );
  }
}

function vectorsIn(request: Request): [string, Vector][] {
  const passages = embeddedPassages(request);
  return textsToEmbed(request).map((text, at) => [text, passages[at]?.vector as Vector]);
}

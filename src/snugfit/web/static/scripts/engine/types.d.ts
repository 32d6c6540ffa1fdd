// The two ways to reach Python: over HTTP, and in web workers.

/** As an HTTP response would be. docs/reference/web-page.md describes the bodies. */
type Reply = { status: number; body: unknown };

interface Backend {
  /** What keeps questions waiting, if anything does. */
  readonly delay: import("vue").Ref<Delay | undefined>;
  read(content: Blob | string, name?: string): Promise<Reply>;
  /** These three give a job, after a moment of waiting for its end. */
  ask(request: Question): Promise<Reply>;
  watch(id: string): Promise<Reply>;
  cancel(id: string): Promise<Reply>;
}

/** With a fraction, the engine is loading. With none, something is wrong. */
type Delay = { words: string; fraction?: number };

/** What the page sends to a worker. A question's `token` is an address, revoked to cancel it. */
type Order =
  | { type: "read"; content: ArrayBuffer; name: string }
  | { type: "ask"; request: string; token: string; needsMeshes: boolean }
  | { type: "batch"; batch: Uint8Array };

/** What a worker sends back. */
type WorkerNews =
  | { type: "loading"; fraction: number }
  | { type: "ready" }
  | { type: "progress"; text: string }
  | { type: "delegate"; ticket: string; batch: Uint8Array }
  | { type: "done"; text: string }
  | { type: "failed"; text: string };

/** The answers that the site keeps ready for a built-in puzzle. */
type Prepared = { opened: { text: string }; described: Result };

// What offline.js uses. TypeScript's own types for it cannot be mixed with those of a page.
declare const VERSION: string;
declare const FILES: string[];
interface ServiceScope {
  registration: { scope: string };
  clients: { claim(): Promise<void> };
  addEventListener(type: string, listener: (event: ServiceEvent) => void): void;
}
interface ServiceEvent {
  request: Request;
  waitUntil(work: Promise<unknown>): void;
  respondWith(response: Promise<Response>): void;
}

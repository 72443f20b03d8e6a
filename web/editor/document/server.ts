// Calls to cli/edit: JSON, a zero byte, and the files that the JSON points into.

export type Bytes = Uint8Array<ArrayBuffer>;
export type Files = Record<string, Bytes>;
/** Something for each path: a stamp of its contents, or a cheaper signature. */
export type ByPath = Record<string, string>;

export interface Reply {
  warnings: string[];
  watched: ByPath;
  written: ByPath;
}

interface Failure extends Reply {
  error?: string;
  /** A file that is in the way, and its stamp. */
  conflict?: string;
  stamp?: string;
}

export class Refusal extends Error {
  constructor(readonly reply: Failure) {
    super(reply.error);
  }
}

export async function call<T>(name: string, values: object = {}, files: Files = {}): Promise<T & Reply> {
  let next = 0;
  const places = Object.entries(files).map(([path, { length }]) =>
    [path, { at: (next += length) - length, size: length }] as const);
  const head = JSON.stringify({ ...values, files: Object.fromEntries(places) });
  const response = await fetch(name, { method: "POST", body: new Blob([head, "\0", ...Object.values(files)]) })
    .catch(() => { throw new Error("tileknit edit has stopped. Unsaved work is kept for when you run it again."); });
  if (!response.ok) throw new Error(await response.text());
  const bytes = new Uint8Array(await response.arrayBuffer());
  const tail = bytes.indexOf(0) + 1;
  const reply = JSON.parse(new TextDecoder().decode(bytes.subarray(0, tail - 1)), (_, value: unknown) => {
    const { at, size } = (value ?? {}) as { at?: unknown; size?: unknown };
    return typeof at === "number" && typeof size === "number"
      ? bytes.subarray(tail + at, tail + at + size) : value;
  }) as T & Failure;
  if (reply.error !== undefined) throw new Refusal(reply);
  return reply;
}

export interface Start {
  folder: string;
  rules: string;
  /** One for each plane. */
  maps: string[];
  /** There is no such map yet. */
  isNew?: boolean;
  /** The editor's file that the rules are fitted to. */
  fit?: { map: string; level: string | null; layer: string | null };
  seed: string;
  example: boolean;
  /** The command line changed how the rules are read. */
  hasOptions: boolean;
}

export const encode = (text: string): Bytes => new TextEncoder().encode(text);

export async function readText(path: string): Promise<{ text: string; stamp: string }> {
  const { bytes, stamp } = await call<{ bytes: Bytes; stamp: string }>("read", { path });
  return { text: new TextDecoder("utf-8", { ignoreBOM: true, fatal: true }).decode(bytes), stamp };
}

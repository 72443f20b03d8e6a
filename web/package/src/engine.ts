// Loads the WebAssembly core, and carries arguments and answers across. See web/wasm/shim.h.

/** What the core reports. The message names the place, the cause and, if there is one, the mend. */
export class TileknitError extends Error {
  override readonly name = "TileknitError";
  constructor(message: string, readonly status: "argument" | "memory" | "input" = "argument") {
    super(message);
  }
}

type Export = (...values: (number | bigint)[]) => number;
let functions: Record<string, Export | undefined> | undefined;
let memory: WebAssembly.Memory;
let loading: Promise<{ simd: boolean }> | undefined;

const NOT_SUPPORTED = 52;
// A module whose one function makes a vector.
const SIMD_PROBE = [0, 97, 115, 109, 1, 0, 0, 0, 1, 5, 1, 96, 0, 1, 123, 3, 2, 1, 0, 10, 8, 1, 6, 0,
  65, 0, 253, 15, 11];

async function instantiate(simd: boolean): Promise<{ simd: boolean }> {
  const text = atob((await (simd ? import("wasm:simd") : import("wasm:plain"))).default);
  const bytes = new Uint8Array(text.length);
  for (let i = 0; i < text.length; i++) bytes[i] = text.charCodeAt(i);
  // The C library's snprintf brings in a few system calls, which the core never makes.
  const system = new Proxy({}, { get: () => () => NOT_SUPPORTED });
  const { exports } = (await WebAssembly.instantiate(bytes, { wasi_snapshot_preview1: system })).instance;
  memory = exports.memory as WebAssembly.Memory;
  functions = exports as typeof functions;
  exported("_initialize")();
  return { simd };
}

/**
 * Loads the core; nothing else works until it has. It takes the SIMD build where that can run,
 * unless `simd` says otherwise. Later calls give the first one's result.
 */
export function init(options: { simd?: boolean } = {}): Promise<{ simd: boolean }> {
  return (loading ??= instantiate(options.simd ?? WebAssembly.validate(new Uint8Array(SIMD_PROBE))));
}

function exported(name: string): Export {
  const found = functions?.[name];
  if (!found) throw new TileknitError("await init() before using tileknit");
  return found;
}

const borrowed: number[] = [];
const encoder = new TextEncoder();
const decoder = new TextDecoder();

/** Copies an array into the core's memory, until the next call ends. */
export function lend(array: ArrayBufferView): number {
  const address = exported("allocate")(array.byteLength) >>> 0;
  if (!address) throw new TileknitError("out of memory", "memory");
  borrowed.push(address);
  new Uint8Array(memory.buffer, address).set(
    new Uint8Array(array.buffer, array.byteOffset, array.byteLength));
  return address;
}

type Argument = number | bigint | boolean | string | ArrayBufferView | Handle | undefined;

function flatten(value: Argument): number | bigint {
  if (typeof value === "number" || typeof value === "bigint") return value;
  if (typeof value === "string") return lend(encoder.encode(value + "\0"));
  if (typeof value !== "object") return value ? 1 : 0;
  return value instanceof Handle ? value.address : lend(value);
}

export function call(name: string, ...values: Argument[]): number {
  try {
    exported("reset")();
    const result = exported(name)(...values.map(flatten)) >>> 0;
    const status = exported("status")();
    if (!status) return result;
    throw new TileknitError(decoder.decode(answer(Uint8Array)),
      status === 2 ? "memory" : status === 3 ? "input" : "argument");
  } finally {
    while (borrowed.length) exported("release")(borrowed.pop() ?? 0);
  }
}

export interface ArrayType<T> {
  new (buffer: ArrayBuffer, offset: number, length: number): T;
  BYTES_PER_ELEMENT: number;
}

/** A view that lasts until the next call. */
export function view<T>(type: ArrayType<T>, address: number, length: number): T {
  return new type(memory.buffer, address, length);
}

/** The last call's answer, as such a view. */
export function answer<T>(type: ArrayType<T>): T {
  return view(type, exported("answer")() >>> 0, exported("answer_size")() / type.BYTES_PER_ELEMENT);
}

export function answerJson(): unknown {
  return JSON.parse(decoder.decode(answer(Uint8Array)));
}

interface Block {
  address: number;
  destructor: string;
  users: number;
  needs: Block[];
}

function release(block: Block): void {
  if (--block.users > 0) return;
  exported(block.destructor)(block.address);
  block.needs.forEach(release);
}

const collector = new FinalizationRegistry(release);

/** Something in the core's memory. Whatever it was made from lasts as long as it does. */
export class Handle {
  #block: Block | undefined;

  /** @internal */
  constructor(address: number, destructor: string, ...needs: (Handle | undefined)[]) {
    const blocks = needs.flatMap((need) => (need ? (need.#block ?? []) : []));
    for (const block of blocks) block.users++;
    this.#block = { address, destructor, users: 1, needs: blocks };
    collector.register(this, this.#block, this);
  }

  /** @internal */
  get address(): number {
    if (!this.#block) throw new TileknitError("this has been freed");
    return this.#block.address;
  }

  /** Gives its memory back now, rather than when it is garbage collected. */
  free(): void {
    collector.unregister(this);
    if (this.#block) release(this.#block);
    this.#block = undefined;
  }
}

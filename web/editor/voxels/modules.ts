// The triangles of a cube set's modules, from glTF files that the server has already checked.
import type { Tile } from "tileknit";
import type { Kit } from "../document/kit.js";
import type { Bytes, Files } from "../document/server.js";
import { folderOf, resolve } from "../paths.js";

interface GltfNode {
  name?: string;
  mesh?: number;
  children?: number[];
  matrix?: number[];
  translation?: number[];
  rotation?: number[];
  scale?: number[];
}

interface Primitive { attributes: Record<string, number | undefined>; indices?: number; material?: number; mode?: number }

interface Gltf {
  nodes?: GltfNode[];
  meshes?: { name?: string; primitives: Primitive[] }[];
  accessors?: { bufferView?: number; byteOffset?: number; componentType: number; normalized?: boolean; count: number; type: string }[];
  bufferViews?: { buffer: number; byteOffset?: number; byteLength: number; byteStride?: number }[];
  buffers?: { uri?: string }[];
  materials?: { pbrMetallicRoughness?: { baseColorFactor?: number[]; baseColorTexture?: { index: number } } }[];
  textures?: { source?: number }[];
  images?: { uri?: string; bufferView?: number }[];
}

/** Triangles in the map's axes: x, y and z, red, green and blue, then u and v. */
export interface Part { vertices: Float32Array; image: Bytes | undefined }
export const VERTEX_SIZE = 8;
export interface Module { parts: Part[]; color: number | undefined }

const COMPONENTS: Record<number, [number, "getInt8" | "getUint8" | "getInt16" | "getUint16" | "getUint32" | "getFloat32", number]> = {
  5120: [1, "getInt8", 127], 5121: [1, "getUint8", 255], 5122: [2, "getInt16", 32767],
  5123: [2, "getUint16", 65535], 5125: [4, "getUint32", 1], 5126: [4, "getFloat32", 1],
};

function matrixOf({ matrix, translation = [], rotation = [], scale = [] }: GltfNode): DOMMatrix {
  if (matrix) return new DOMMatrix(matrix);
  const [x = 0, y = 0, z = 0, w = 1] = rotation;
  return new DOMMatrix().translate(translation[0], translation[1], translation[2])
    .rotateAxisAngle(x, y, z, (Math.acos(Math.max(-1, Math.min(1, w))) * 360) / Math.PI)
    .scale(scale[0] ?? 1, scale[1] ?? 1, scale[2] ?? 1);
}

class Library {
  readonly #gltf: Gltf;
  readonly #buffers: (Bytes | undefined)[];
  readonly #images: (Bytes | undefined)[];
  readonly #parents = new Map<GltfNode, GltfNode>();

  constructor(path: string, files: Files) {
    const byPath = new Map(Object.entries(files).map(([own, bytes]) => [resolve("/", own), bytes]));
    const bytes = byPath.get(resolve("/", path)) ?? new Uint8Array();
    const binary = bytes[0] === 0x67;
    const end = binary ? 20 + new DataView(bytes.buffer, bytes.byteOffset).getUint32(12, true) : bytes.length;
    this.#gltf = JSON.parse(new TextDecoder().decode(bytes.subarray(binary ? 20 : 0, end))) as Gltf;
    const read = (uri: string) => uri.startsWith("data:")
      ? Uint8Array.from(atob(uri.slice(uri.indexOf(",") + 1)), (letter) => letter.charCodeAt(0))
      : byPath.get(resolve(folderOf(path), decodeURIComponent(uri)));
    this.#buffers = this.#gltf.buffers?.map(({ uri }) => (uri ? read(uri) : bytes.subarray(end + 8))) ?? [];
    this.#images = this.#gltf.images?.map(({ uri, bufferView }) => (uri ? read(uri) : this.#view(bufferView))) ?? [];
    for (const node of this.#gltf.nodes ?? []) for (const child of this.#childrenOf(node)) this.#parents.set(child, node);
  }

  #childrenOf(node: GltfNode): GltfNode[] {
    return node.children?.flatMap((child) => this.#gltf.nodes?.[child] ?? []) ?? [];
  }

  #view(index = -1): Bytes | undefined {
    const { buffer = -1, byteOffset = 0, byteLength = 0 } = this.#gltf.bufferViews?.[index] ?? {};
    return this.#buffers[buffer]?.subarray(byteOffset, byteOffset + byteLength);
  }

  /** Undefined if there are none, or they are compressed. */
  #read(index = -1): number[][] | undefined {
    const accessor = this.#gltf.accessors?.[index];
    const bytes = this.#view(accessor?.bufferView);
    const component = accessor && COMPONENTS[accessor.componentType];
    if (!component || !bytes) return undefined;
    const [size, getter, most] = component;
    const length = Number(accessor.type.slice(3)) || 1;
    const stride = this.#gltf.bufferViews?.[accessor.bufferView ?? 0]?.byteStride ?? size * length;
    const data = new DataView(bytes.buffer, bytes.byteOffset + (accessor.byteOffset ?? 0));
    return Array.from({ length: accessor.count }, (_, item) => Array.from({ length },
      (_, i) => data[getter](item * stride + i * size, true) / (accessor.normalized ? most : 1)));
  }

  #part({ attributes, indices, material, mode = 4 }: Primitive, matrix: DOMMatrix): Part[] {
    const [positions, colors, uvs] = ["POSITION", "COLOR_0", "TEXCOORD_0"].map((name) => this.#read(attributes[name]));
    if (!positions || mode !== 4) return [];
    const { baseColorFactor = [], baseColorTexture } = this.#gltf.materials?.[material ?? -1]?.pbrMetallicRoughness ?? {};
    const vertices = positions.map(([x, y, z], i) => {
      const at = matrix.transformPoint({ x, y, z });
      const color = [0, 1, 2].map((channel) => ((baseColorFactor[channel] ?? 1) * (colors?.[i]?.[channel] ?? 1)) ** (1 / 2.2));
      return [at.x, at.z, at.y, ...color, ...(uvs?.[i] ?? [0, 0])];
    });
    return [{ vertices: new Float32Array((this.#read(indices)?.map(([i = 0]) => vertices[i] ?? []) ?? vertices).flat()),
      image: this.#images[this.#gltf.textures?.[baseColorTexture?.index ?? -1]?.source ?? -1] }];
  }

  #parts(node: GltfNode, matrix: DOMMatrix): Part[] {
    return [...(this.#gltf.meshes?.[node.mesh ?? -1]?.primitives.flatMap((primitive) => this.#part(primitive, matrix)) ?? []),
      ...this.#childrenOf(node).flatMap((child) => this.#parts(child, matrix.multiply(matrixOf(child))))];
  }

  /** A module keeps its rotation and scale, but not its position. Of equal names the highest counts. */
  module(name: string | undefined): Module {
    const chainOf = (node: GltfNode | undefined): GltfNode[] => (node ? [...chainOf(this.#parents.get(node)), node] : []);
    const [chain = []] = (this.#gltf.nodes ?? []).filter((node) => (node.name ?? this.#gltf.meshes?.[node.mesh ?? -1]?.name) === name)
      .map(chainOf).sort((a, b) => a.length - b.length);
    const matrix = chain.reduce((product, node) => product.multiply(matrixOf(node)), new DOMMatrix());
    matrix.m41 = matrix.m42 = matrix.m43 = 0;
    const parts = chain.slice(-1).flatMap((node) => this.#parts(node, matrix));
    const plain = parts.filter(({ image }) => !image).flatMap(({ vertices }) => [...vertices]);
    const mean = (channel: number) =>
      Math.round((255 * VERTEX_SIZE * plain.reduce((sum, value, i) => (i % VERTEX_SIZE === channel ? sum + value : sum), 0)) / plain.length);
    return { parts, color: plain.length ? (mean(3) << 16) | (mean(4) << 8) | mean(5) : undefined };
  }
}

export interface Modules { get(tile: Tile): Module | undefined }
const known = new WeakMap<Kit, Modules>();

/** Each is read when it is first wanted. */
export function modulesOf(kit: Kit): Modules {
  const libraries: Library[] = [];
  const modules = new Map<string, Module>();
  const found = known.get(kit) ?? { get(tile: Tile) {
    const info = kit.rules.tileInfo(tile);
    if (!info) return undefined;
    const library = (libraries[info.sheet] ??= new Library(kit.rules.info.sheets[info.sheet]?.image ?? "", kit.models));
    const key = `${info.sheet} ${info.name}`;
    return modules.get(key) ?? modules.set(key, library.module(info.name)).get(key);
  } };
  known.set(kit, found);
  return found;
}

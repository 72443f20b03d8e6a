import { answerJson, call, Handle, TileknitError } from "./engine.js";
import type { Seed } from "./values.js";

export interface MeshInfo {
  cellCount: number;
  vertexCount: number;
  left: number;
  top: number;
  right: number;
  bottom: number;
}

/** An irregular grid: any flat mesh of polygons. */
export class Mesh extends Handle {
  readonly info: MeshInfo;

  private constructor(address: number) {
    super(address, "mesh_free");
    call("mesh_info", this);
    this.info = answerJson() as MeshInfo;
  }

  /** `points` has x and y of each vertex, and each face lists its vertices. */
  static fromFaces(points: ArrayLike<number>, faces: readonly (readonly number[])[]): Mesh {
    if (points.length % 2) throw new TileknitError("points need an x and a y each");
    return new Mesh(call("mesh_new", Float64Array.from(points), points.length / 2,
      Int32Array.from(faces, (face) => face.length), faces.length, Int32Array.from(faces.flat())));
  }

  /** Evenly spread cells, about one to each unit of area. */
  static voronoi(width: number, height: number, seed: Seed = 0): Mesh {
    return new Mesh(call("mesh_generate", false, width, height, BigInt(seed)));
  }

  /** Relaxed quads, whose vertices are painted. */
  static townscaper(width: number, height: number, seed: Seed = 0): Mesh {
    return new Mesh(call("mesh_generate", true, width, height, BigInt(seed)));
  }
}

export { init, TileknitError } from "./engine.js";
export { LiveMap, QUAD_SIZE } from "./map.js";
export type * from "./map.js";
export * from "./mesh.js";
export * from "./rules.js";
export { FLIP_X, FLIP_Y, SWAP_AXES, tileNumber } from "./values.js";
export type * from "./values.js";
export * from "./world.js";

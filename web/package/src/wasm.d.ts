// The build puts each of these, as base64, in a module of its own.
declare module "wasm:*" {
  const base64: string;
  export default base64;
}

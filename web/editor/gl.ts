export type GL = WebGL2RenderingContext;

export function openGL(canvas: HTMLCanvasElement, options: WebGLContextAttributes): GL {
  const gl = canvas.getContext("webgl2", options);
  if (!gl) throw new Error("The editor needs WebGL 2, which this browser lacks or has turned off.");
  // The work is in the browser's store, so starting again loses nothing.
  canvas.addEventListener("webglcontextlost", (event) => event.preventDefault());
  canvas.addEventListener("webglcontextrestored", () => location.reload());
  gl.enable(gl.BLEND);
  gl.blendFunc(gl.ONE, gl.ONE_MINUS_SRC_ALPHA);
  gl.pixelStorei(gl.UNPACK_PREMULTIPLY_ALPHA_WEBGL, true);
  return gl;
}

/** Uses the program, and gives its uniforms by name. */
export function useProgram<Name extends string>(gl: GL, vertex: string, fragment: string, names: Name[]):
  Record<Name, WebGLUniformLocation | null> {
  const program = gl.createProgram();
  for (const [kind, source] of [[gl.VERTEX_SHADER, vertex], [gl.FRAGMENT_SHADER, fragment]] as const) {
    const shader = gl.createShader(kind);
    if (!shader) throw new Error("WebGL gave no shader");
    gl.shaderSource(shader, `#version 300 es\nprecision highp float;\n${source}`);
    gl.compileShader(shader);
    gl.attachShader(program, shader);
  }
  gl.linkProgram(program);
  if (!gl.getProgramParameter(program, gl.LINK_STATUS)) throw new Error(gl.getProgramInfoLog(program) ?? "");
  gl.useProgram(program);
  return Object.fromEntries(names.map((name) => [name, gl.getUniformLocation(program, name)])) as
    Record<Name, WebGLUniformLocation | null>;
}

/** Clear, bound, and sampled by the nearest texel. */
export function createTexture(gl: GL, width: number, height: number): WebGLTexture {
  const texture = gl.createTexture();
  gl.bindTexture(gl.TEXTURE_2D, texture);
  gl.texStorage2D(gl.TEXTURE_2D, 1, gl.RGBA8, width, height);
  gl.texParameteri(gl.TEXTURE_2D, gl.TEXTURE_MIN_FILTER, gl.NEAREST);
  gl.texParameteri(gl.TEXTURE_2D, gl.TEXTURE_MAG_FILTER, gl.NEAREST);
  return texture;
}

/** Points attributes 0, 1 and so on at the bound buffer, whose vertices have that many floats of each. */
export function setAttributes(gl: GL, ...sizes: number[]): void {
  const stride = sizes.reduce((sum, size) => sum + size * 4, 0);
  sizes.reduce((offset, size, index) => {
    gl.enableVertexAttribArray(index);
    gl.vertexAttribPointer(index, size, gl.FLOAT, false, stride, offset);
    return offset + size * 4;
  }, 0);
}

/** Keeps a canvas at one texel to a pixel of the screen. */
export function followSize(host: HTMLElement, canvases: HTMLCanvasElement[], resized: () => void): void {
  new ResizeObserver(() => {
    for (const canvas of canvases) {
      canvas.width = Math.max(1, Math.round(host.clientWidth * devicePixelRatio));
      canvas.height = Math.max(1, Math.round(host.clientHeight * devicePixelRatio));
    }
    resized();
  }).observe(host);
}

import { BagwiseError } from './errors.js';

/** Compiles an embedded kernel. Throws where the runtime forbids WebAssembly or lacks its SIMD. */
export function compileKernel(base64: string): WebAssembly.Module {
  return new WebAssembly.Module(Uint8Array.from(atob(base64), (byte) => byte.charCodeAt(0)));
}

/** Makes instances of a kernel that `job` cannot do without. It is compiled once, on first use. */
export function requiredKernel<Kernel>(base64: string, job: string, remedy: string): () => Kernel {
  let compiled: WebAssembly.Module | undefined;
  return () => {
    try {
      compiled ??= compileKernel(base64);
      return new WebAssembly.Instance(compiled).exports as Kernel;
    } catch (error) {
      throw new BagwiseError('system', `${job} needs WebAssembly with SIMD (${(error as Error).message}). ${remedy}`);
    }
  };
}

import { BagwiseError } from '../errors.js';

/** Compiles an embedded kernel. Throws where the runtime forbids WebAssembly or lacks its SIMD. */
export function compileKernel(hex: string): WebAssembly.Module {
  const bytes = new Uint8Array(hex.length / 2);
  for (let at = 0; at < bytes.length; at++) bytes[at] = Number.parseInt(hex.slice(2 * at, 2 * at + 2), 16);
  return new WebAssembly.Module(bytes);
}

/** Gives a kernel for which there is a stand-in, or `null` where it cannot run. It is compiled once, on first use. */
export function optionalKernel(hex: string): () => WebAssembly.Module | null {
  let compiled: WebAssembly.Module | null | undefined;
  return () => {
    try {
      if (compiled === undefined) compiled = compileKernel(hex);
    } catch {
      compiled = null;
    }
    return compiled;
  };
}

/** Makes instances of a kernel that `job` cannot do without. It is compiled once, on first use. */
export function requiredKernel<Kernel>(hex: string, job: string, remedy: string): () => Kernel {
  let compiled: WebAssembly.Module | undefined;
  return () => {
    try {
      compiled ??= compileKernel(hex);
      return new WebAssembly.Instance(compiled).exports as Kernel;
    } catch (error) {
      throw new BagwiseError('system', `${job} needs WebAssembly with SIMD (${(error as Error).message}). ${remedy}`);
    }
  };
}

// Compiles the AssemblyScript kernels and embeds each in a TypeScript module, so that no runtime has to fetch a file.
import { writeFileSync } from 'node:fs';
import asc from 'assemblyscript/asc';

const KERNELS = {
  'kernel/text.ts': 'src/text/vocabulary/kernel.generated.ts',
  'kernel/solver.ts': 'src/learn/svm/kernel.generated.ts',
};
const FLAGS = ['-O3', '--noAssert', '--enable', 'simd', '--runtime', 'stub', '--use', 'abort='];

export async function buildKernels() {
  for (const [source, target] of Object.entries(KERNELS)) {
    const writeFile = (_name, binary) => {
      const base64 = Buffer.from(binary).toString('base64');
      writeFileSync(target, `// Built from ${source}.\nexport const KERNEL_BASE64: string = '${base64}';\n`);
    };
    const { error } = await asc.main([source, '--outFile', 'kernel.wasm', ...FLAGS], {
      writeFile,
      stderr: process.stderr,
    });
    if (error) throw error;
  }
}

// Compiles the AssemblyScript kernels and embeds each in a TypeScript module, so that no runtime has to fetch a file.
import { readdirSync, statSync, writeFileSync } from 'node:fs';

const KERNELS = {
  'kernel/records.ts': 'src/node/fast-path/kernel.generated.ts',
  'kernel/text.ts': 'src/text/vocabulary/kernel.generated.ts',
  'kernel/blocks.ts': 'src/text/vocabulary/blocks.generated.ts',
  'kernel/sort.ts': 'src/text/vocabulary/sort.generated.ts',
  'kernel/sketches.ts': 'src/learn/folds/kernel.generated.ts',
  'kernel/dense.ts': 'src/learn/encoder/kernel.generated.ts',
  'kernel/encoder.ts': 'src/encoder/kernel.generated.ts',
  'kernel/svm.ts': 'src/learn/svm/kernel.generated.ts',
};
// Warning 112 is about vectors that cross into JavaScript, but it also fires for those that cross between two files.
const FLAGS = [
  '-O3',
  '--noAssert',
  '--enable',
  'simd',
  '--runtime',
  'stub',
  '--use',
  'abort=',
  '--disableWarning',
  '112',
];

const changedAt = (path) => statSync(path, { throwIfNoEntry: false })?.mtimeMs ?? 0;

export async function buildKernels() {
  const sources = readdirSync('kernel', { recursive: true }).map((name) => `kernel/${name}`);
  const lastChange = Math.max(...[...sources, 'scripts/kernel.js', 'package-lock.json'].map(changedAt));
  for (const [source, target] of Object.entries(KERNELS)) {
    // The compiler takes most of a build's time, even to load.
    if (changedAt(target) > lastChange) continue;
    const { default: asc } = await import('assemblyscript/asc');
    const writeFile = (_name, binary) => {
      // Gzip finds the repeats in hexadecimal digits, and misses most of those in Base64.
      const hex = Buffer.from(binary).toString('hex');
      writeFileSync(target, `// Built from ${source}.\nexport const KERNEL_HEX: string = '${hex}';\n`);
    };
    const { error } = await asc.main(
      [source, '--outFile', 'kernel.wasm', ...FLAGS, ...(process.env.BAGWISE_PROFILE ? ['--debug'] : [])],
      {
        writeFile,
        stderr: process.stderr,
      },
    );
    if (error) throw error;
  }
}

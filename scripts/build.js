// Builds dist/: the kernel, the pages' scripts and styles, the bundled entry points and command, and their types.
import { execFileSync } from 'node:child_process';
import { readdirSync, readFileSync, rmSync, writeFileSync } from 'node:fs';
import { createRequire } from 'node:module';
import { posix, sep } from 'node:path';
import { build } from 'esbuild';
import { buildKernels } from './kernel.js';
import { buildPages } from './pages.js';

await buildKernels();
await buildPages();
rmSync('dist', { recursive: true, force: true });

const { metafile } = await build({
  entryPoints: {
    index: 'src/index.ts',
    'index-node': 'src/index-node.ts',
    node: 'src/node.ts',
    predict: 'src/predict.ts',
    encoder: 'src/encoder.ts',
    'pdf-process': 'src/node/files/packed/pdf-process.ts',
  },
  outdir: 'dist',
  chunkNames: 'chunks/[name]-[hash]',
  bundle: true,
  splitting: true,
  format: 'esm',
  platform: 'node',
  target: 'es2023',
  packages: 'external',
  metafile: true,
  logLevel: 'warning',
});
// esbuild imports chunks just for their side effects. There are none, so users' bundlers would warn about each import.
for (const path of Object.keys(metafile.outputs)) {
  writeFileSync(path, readFileSync(path, 'utf8').replace(/^import "\.[^"]*\/chunk-\w+\.js";\n/gm, ''));
}

// The command and the workers start often, and Node loads one script several times as fast as a hundred modules. A module
// inside the script still runs, and loads its packages, only when it is imported.
const SCRIPT = {
  outdir: 'dist',
  outExtension: { '.js': '.cjs' },
  bundle: true,
  format: 'cjs',
  platform: 'node',
  target: 'es2023',
  packages: 'external',
  alias: { 'crc-32': './src/node/crc-32.ts' },
  minifyWhitespace: true,
  lineLimit: 200,
  define: { 'import.meta.url': '__filename' },
  logLevel: 'warning',
};
await build({ ...SCRIPT, entryPoints: { command: 'src/cli/main.ts', worker: 'src/node/threads/worker.ts' } });

// Parsing the code of all commands is a third of a short run, so the two commonest have scripts without the others.
const COMMONEST = ['predict', 'train'];
const commands = readdirSync('src/cli/commands', { recursive: true }).map((path) => posix.join(...path.split(sep)));
for (const name of COMMONEST) {
  const others = commands.filter((path) => posix.basename(path) !== `${name}.ts`);
  const external = others.map((path) => `./commands/${path.replace(/\.ts$/, '.js')}`);
  await build({ ...SCRIPT, entryPoints: { [`command-${name}`]: 'src/cli/main.ts' }, external });
}
const launcher = `#!/usr/bin/env node
import { createRequire } from 'node:module';

const name = process.argv[2];
createRequire(import.meta.url)(${JSON.stringify(COMMONEST)}.includes(name) ? \`./command-\${name}.cjs\` : './command.cjs');
`;
writeFileSync('dist/cli.js', launcher, { mode: 0o755 });

// Spark's executors have Node and nothing else, so their script is one file with its dependencies inside.
await build({
  entryPoints: ['src/spark/executor.ts'],
  outfile: 'dist/spark-executor.cjs',
  bundle: true,
  format: 'cjs',
  platform: 'node',
  target: 'es2023',
  minify: true,
  logLevel: 'warning',
});

if (!process.argv.includes('--no-types')) {
  const tsc = createRequire(import.meta.url).resolve('typescript/bin/tsc');
  execFileSync(process.execPath, [tsc, '--project', 'tsconfig.types.json'], { stdio: 'inherit' });
}

// Checks what a page downloads for `bagwise/predict`: the entry point and all that it imports before it runs.
import { resolve } from 'node:path';
import { gzipSync } from 'node:zlib';
import { build } from 'esbuild';

const MOST_BYTES = 30_000;
const ENTRY = 'dist/predict.js';

const { metafile, outputFiles } = await build({
  entryPoints: [ENTRY],
  outdir: 'bundle',
  platform: 'browser',
  format: 'esm',
  bundle: true,
  splitting: true,
  minify: true,
  metafile: true,
  write: false,
});

/** Only these may wait until a model asks for them. Any other lazy chunk counts too. */
const ON_DEMAND = /chunks\/(markdown|head)-|node_modules\/(re2js|porter2|@orama\/stemmers)\//;

const counted = new Set(Object.keys(metafile.outputs).filter((path) => metafile.outputs[path].entryPoint === ENTRY));
for (const path of counted) {
  for (const { path: chunk, kind } of metafile.outputs[path].imports) {
    const isOnDemand = kind === 'dynamic-import' && bringsOnDemand(chunk);
    if (!isOnDemand) counted.add(chunk);
  }
}

function bringsOnDemand(path) {
  const { inputs, imports, entryPoint = '' } = metafile.outputs[path];
  if ([entryPoint, ...Object.keys(inputs)].some((input) => ON_DEMAND.test(input))) return true;
  return imports.some((chunk) => !counted.has(chunk.path) && bringsOnDemand(chunk.path));
}

const gzipped = (path) => gzipSync(outputFiles.find((file) => file.path === resolve(path)).contents).length;
const bytes = [...counted].reduce((sum, path) => sum + gzipped(path), 0);
console.log(`bagwise/predict is ${bytes} bytes, minified and gzipped. The limit is ${MOST_BYTES}.`);
if (bytes === 0 || bytes > MOST_BYTES) process.exitCode = 1;

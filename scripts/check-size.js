// Checks what a page downloads for `bagwise/predict`, minified and gzipped, to run a model of the default method and to
// run an open count model. A model with a pattern, a stemmer, Markdown or an encoder loads more.
import { resolve } from 'node:path';
import { gzipSync } from 'node:zlib';
import { build } from 'esbuild';

const ENTRY = 'dist/predict.js';
const BUNDLES = [
  { name: 'for auto and svm', most: 31_000, late: [] },
  { name: 'for an open count model', most: 42_000, late: ['counts', 'open-model'] },
];
/** Only these may wait until a model asks for them. Any other chunk that loads late counts too. */
const ON_DEMAND = ['counts', 'open-model', 'head', 'markdown', 'patterns', 'rules', 'stemmers'];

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

const nameOf = (path) => /chunks\/([a-z-]+)-\w+\.js$/.exec(metafile.outputs[path].entryPoint ?? '')?.[1];
const gzipped = (path) => gzipSync(outputFiles.find((file) => file.path === resolve(path)).contents).length;

for (const { name, most, late } of BUNDLES) {
  const loaded = new Set(Object.keys(metafile.outputs).filter((path) => metafile.outputs[path].entryPoint === ENTRY));
  for (const path of loaded) {
    for (const { path: chunk, kind } of metafile.outputs[path].imports) {
      const waits = kind === 'dynamic-import' && ON_DEMAND.includes(nameOf(chunk)) && !late.includes(nameOf(chunk));
      if (!waits) loaded.add(chunk);
    }
  }
  const bytes = [...loaded].reduce((sum, path) => sum + gzipped(path), 0);
  console.log(`bagwise/predict is ${bytes} bytes ${name}. The limit is ${most}.`);
  if (bytes === 0 || bytes > most) process.exitCode = 1;
}

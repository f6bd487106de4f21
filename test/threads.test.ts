import { spawnSync } from 'node:child_process';
import { availableParallelism } from 'node:os';
import { fileURLToPath } from 'node:url';
import { buildSync } from 'esbuild';
import { describe, expect, it } from 'vitest';
import { jsonLines, workspace } from './support/command.js';
import { trainAndListen } from './support/noisy-rows.js';

const built = (name) => JSON.stringify(fileURLToPath(new URL(`../dist/${name}.js`, import.meta.url)));
const rows = Array.from({ length: 6000 }, (_, row) => ({
  text: `word${row % 50} ${'some more words '.repeat(50)}`,
  label: `label${row % 2}`,
}));
const programWith = (options) => `
  import { train } from ${built('index-node')};
  import { read } from ${built('node')};
  let workers = 0;
  process.on('worker', () => workers++);
  train(read('rows.jsonl'), { method: 'multinomial', ...${JSON.stringify(options)} }).then((model) => console.log(model.labels.join(), workers));
`;
// The kernel cannot strip accents, so every row is parsed.
const PROGRAM = programWith({ stripAccents: true });
const run = (folder, file) => spawnSync(process.execPath, [file], { cwd: folder, encoding: 'utf8' });

describe.skipIf(availableParallelism() === 1)('a program with enough to do', () => {
  it('starts a worker for a large file', () => {
    const { folder } = workspace({ 'rows.jsonl': jsonLines(rows), 'program.mjs': PROGRAM });
    expect(run(folder, 'program.mjs')).toMatchObject({ stdout: 'label0,label1 1\n', stderr: '' });
  });

  it.each([
    [{}, 0],
    [{ threads: 2 }, 1],
    [{ ngrams: '1-2' }, 1],
  ])('starts none for it where the kernel counts single words, unless it is given threads: %o', (options, workers) => {
    const { folder } = workspace({ 'rows.jsonl': jsonLines(rows), 'program.mjs': programWith(options) });
    expect(run(folder, 'program.mjs').stdout).toBe(`label0,label1 ${workers}\n`);
  });

  it('shares out the folds of auto, also for an array with two labels', () => {
    // `train` would start them from a thread of its own, where this program cannot count them.
    const program = `
      import { crossValidate } from ${built('index-node')};
      let workers = 0;
      process.on('worker', () => workers++);
      const text = (row) => Array.from({ length: 40 }, (_, word) => 'word' + ((row * row + word * 31) % 997)).join(' ');
      await crossValidate(Array.from({ length: 1000 }, (_, row) => ({ text: text(row) + ' ' + row, label: row % 2 })), { holdout: 0.02, threads: 2 });
      console.log(workers);
    `;
    expect(run(workspace({ 'program.mjs': program }).folder, 'program.mjs').stdout).toBe('2\n');
  });

  it.each([
    ['esm', 'bundle.mjs'],
    ['cjs', 'bundle.cjs'],
  ])('works on one thread when it is bundled as %s, and says how to get more', (format, name) => {
    const { folder, path } = workspace({ 'rows.jsonl': jsonLines(rows), 'program.mjs': PROGRAM });
    const options = { bundle: true, platform: 'node', format, logLevel: 'silent' };
    buildSync({ ...options, entryPoints: [path('program.mjs')], outfile: path(name) });
    const { stdout, stderr } = run(folder, name);
    expect(stderr).toContain('--external:bagwise');
    expect(stdout).toBe('label0,label1 0\n');
  });
});

describe("the library's train", () => {
  const PRELUDE = `
    import { train } from ${built('index-node')};
    const rows = Array.from({ length: 1500 }, (_, row) => ({ text: \`item \${row} of kind \${row % 3} and \${row % 7}\`, label: 'abc'[row % 3] }));
  `;
  const outputOf = (code) => run(workspace({ 'program.mjs': PRELUDE + code }).folder, 'program.mjs');

  it('gives on its own thread the model, notes and errors that it gives on the calling one', async () => {
    const { stdout, stderr } = outputOf(`
      let workers = 0;
      process.on('worker', () => workers++);
      const notes = [];
      const model = await train(rows, { precision: 0.9, onNote: ({ message }) => notes.push(message) });
      const error = await train(rows, { recall: 'z=0.9' }).catch(({ code, remedies }) => ({ code, remedies }));
      console.log(JSON.stringify({ workers, id: model.describe().id, notes, error }));
    `);
    expect(stderr).toBe('');
    const rows = Array.from({ length: 1500 }, (_, row) => ({
      text: `item ${row} of kind ${row % 3} and ${row % 7}`,
      label: 'abc'[row % 3],
    }));
    const { model, said } = await trainAndListen(rows, { precision: 0.9 });
    const error = { code: 'bad-option', remedies: [{ option: 'recall' }] };
    expect(JSON.parse(stdout)).toEqual({ workers: 2, id: model.describe().id, notes: said.split('\n'), error });
  });

  it('stops at its signal, and lets the program end', () => {
    const { stdout, status } = outputOf(`
      const stop = new AbortController();
      const onProgress = ({ stage }) => stage === 'tokenising' && stop.abort(new Error('enough'));
      await train(rows, { signal: stop.signal, onProgress }).catch(({ message }) => console.log(message));
    `);
    expect({ stdout, status }).toEqual({ stdout: 'enough\n', status: 0 });
  });
});

// Runs the `sh` and `js` blocks of the manual as a reader would, in order. A `text` block right below one is what it
// prints, with … for anything left out.
import { spawnSync } from 'node:child_process';
import { chmodSync, mkdirSync, readFileSync, symlinkSync } from 'node:fs';
import { delimiter, join } from 'node:path';
import { fileURLToPath } from 'node:url';
import { describe, expect, it } from 'vitest';
import { CLI, workspace } from './support/command.js';

const ROOT = fileURLToPath(new URL('..', import.meta.url));
const contentOf = (page) => readFileSync(join(ROOT, page), 'utf8');

const TOPICS = [
  'tutorial',
  'commands',
  'library',
  'labels',
  'features',
  'auto',
  'trust',
  'explaining',
  'labelling',
  'reports',
  'operating',
  'surveys',
  'issue-triage',
  'speed',
  'from-fasttext',
  'from-scikit-learn',
  'from-javascript',
];
const RUNNABLE = ['README.md', ...TOPICS.map((topic) => `docs/${topic}.md`)];

function examplesOf(page) {
  const blocks = contentOf(page).matchAll(/^```(sh|js)\n(.*?)^```\n(?:\n```text\n(.*?)^```\n)?/gms);
  const examples = [...blocks].map(([, language, code, printed = '']) => ({ language, code, printed }));
  // Those install the package and start these very tests. .ci/run runs them.
  return examples.filter(({ code }) => !code.startsWith('npm ci'));
}

/** Runs code in a folder that looks like a clone, with the package installed. */
function reader() {
  const { folder, path } = workspace({ 'bin/bagwise': `#!/bin/sh\nexec "${process.execPath}" "${CLI}" "$@"\n` });
  chmodSync(path('bin/bagwise'), 0o755);
  mkdirSync(path('node_modules'));
  symlinkSync(ROOT, path('node_modules/bagwise'));
  symlinkSync(join(ROOT, 'examples'), path('examples'));
  const forDownloads = Object.entries(process.env).filter(([name]) => /^HF_|^NODE_EXTRA_CA_CERTS$|_proxy$/i.test(name));
  const options = {
    cwd: folder,
    encoding: 'utf8',
    env: { ...Object.fromEntries(forDownloads), PATH: path('bin') + delimiter + process.env.PATH },
  };
  return (language, code) =>
    language === 'sh'
      ? spawnSync('bash', ['-e', '-o', 'pipefail', '-c', code], options)
      : spawnSync(process.execPath, ['--input-type=module', '--eval', code], options);
}

function patternOf(printed) {
  const parts = printed.split('…').map((part) => part.replace(/[$()*+.?[\\\]^{|}]/g, '\\$&'));
  return new RegExp(`^${parts.join('.*')}`, 'ms');
}

describe.skipIf(process.platform === 'win32')('the examples run as written', () => {
  // The examples of encoders download one.
  it.each([...RUNNABLE, ...(process.env.BAGWISE_DOWNLOADS ? ['docs/encoders.md'] : [])])('in %s', (page) => {
    const run = reader();
    const examples = examplesOf(page);
    expect(examples).not.toEqual([]);
    for (const { language, code, printed } of examples) {
      const { status, stdout, stderr } = run(language, code);
      expect(status, code + stderr).toBe(0);
      expect(stdout, code).toMatch(patternOf(printed));
    }
  });
});

// Installs the package outside the checkout in each way that the README gives, and runs the main job with it.
// The git URL installs the last commit; the tarball is packed from the working tree.
import assert from 'node:assert/strict';
import { execFileSync } from 'node:child_process';
import { cpSync, mkdtempSync, readdirSync, readFileSync, rmSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join, resolve } from 'node:path';
import { pathToFileURL } from 'node:url';

const root = resolve('.');
const scratch = mkdtempSync(join(tmpdir(), 'bagwise-trial-'));
// `npm run` passes on its own settings, which a user's shell would not have.
const env = Object.fromEntries(Object.entries(process.env).filter(([name]) => !name.startsWith('npm_')));
env.TMPDIR = scratch;
const run = (cwd, program, ...args) =>
  execFileSync(program, args, { cwd, env, encoding: 'utf8', stdio: ['ignore', 'pipe', 'inherit'] });
const install = (cwd, ...args) => run(cwd, 'npm', 'install', '--no-audit', '--no-fund', '--loglevel=error', ...args);

function project(name) {
  const folder = join(scratch, name);
  cpSync('examples/tickets', folder, { recursive: true });
  writeFileSync(join(folder, 'package.json'), '{ "private": true, "type": "module" }');
  return folder;
}

function tryCommand(folder, command) {
  const bagwise = (...args) => run(folder, join(folder, command), ...args);
  bagwise('train', 'train.csv');
  const { accuracy, majorityBaseline } = JSON.parse(bagwise('test', 'model.bagwise', 'test.csv', '--json'));
  assert(accuracy > 2 * majorityBaseline);
  const label = bagwise('predict', 'model.bagwise', '--text', 'my parcel has not arrived', '--to', 'labels');
  assert.equal(label, 'delivery\n');

  // Enough text to start a worker thread, whose script is found at run time.
  const rows = '{"text":"parcel late","label":"a"}\n{"text":"charged twice","label":"b"}\n'.repeat(200_000);
  writeFileSync(join(folder, 'large.jsonl'), rows);
  const trained = JSON.parse(bagwise('train', 'large.jsonl', '--method', 'multinomial', '--threads', '2', '--json'));
  assert.equal(trained.documents, 400_000);

  // So is the script that goes to Spark's executors. A dry run leaves a copy of it in the temporary folder.
  assert.match(bagwise('spark', 'train', 'large.jsonl', '--method', 'multinomial', '--dry-run'), /TRANSFORM/);
}

function tryEncoder(folder) {
  const bagwise = (...args) => run(folder, join(folder, 'node_modules/.bin/bagwise'), ...args);
  bagwise('train', 'train.csv', '--encoder', 'english', '-o', 'encoded.bagwise');
  assert.equal(
    bagwise('predict', 'encoded.bagwise', '--text', 'the postman mislaid my goods', '--to', 'labels'),
    'delivery\n',
  );
}

function tryLibrary(folder) {
  cpSync('scripts/trial/program.ts', join(folder, 'program.ts'));
  const types = ['--types', 'node', '--typeRoots', join(root, 'node_modules/@types')];
  const settings = ['--strict', '--module', 'nodenext', '--target', 'es2023', ...types];
  execFileSync(join(root, 'node_modules/.bin/tsc'), [...settings, 'program.ts'], { cwd: folder, stdio: 'inherit' });
  run(folder, process.execPath, 'program.js');
}

function refuseInstallScripts(folder) {
  const { packages } = JSON.parse(readFileSync(join(folder, 'package-lock.json'), 'utf8'));
  const withScripts = Object.keys(packages).filter((path) => packages[path].hasInstallScript);
  assert.deepEqual(withScripts, [], 'No runtime dependency may have an install script.');
}

try {
  run(root, 'npm', 'pack', '--loglevel=error', '--pack-destination', scratch);
  const tarball = join(
    scratch,
    readdirSync(scratch).find((name) => name.endsWith('.tgz')),
  );
  const url = `git+${pathToFileURL(root)}#${run(root, 'git', 'rev-parse', 'HEAD').trim()}`;

  for (const [name, source] of Object.entries({ tarball, git: url })) {
    const folder = project(name);
    install(folder, source);
    refuseInstallScripts(folder);
    tryCommand(folder, 'node_modules/.bin/bagwise');
    tryLibrary(folder);
    if (process.env.BAGWISE_DOWNLOADS) tryEncoder(folder);
    else console.log('Skipped the encoder: it needs a download (BAGWISE_DOWNLOADS=1).');
    console.log(`Installed from ${name}: the command and the library work.`);
  }

  const folder = project('global');
  install(folder, '--global', '--prefix', folder, url);
  tryCommand(folder, 'bin/bagwise');
  console.log('Installed globally from git: the command works.');
} finally {
  rmSync(scratch, { recursive: true, force: true });
}

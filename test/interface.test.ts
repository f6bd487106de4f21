// The names that users rely on. An addition needs only `--update`; a change or a removal breaks their programs.
import { fileURLToPath } from 'node:url';
import { expect, it } from 'vitest';
import packageJson from '../package.json' with { type: 'json' };
import { flagOf } from '../src/base/remedies.js';
import { COMMANDS } from '../src/cli/program.js';
import { publicTypes } from './support/public-types.js';

const ENTRIES = Object.entries(packageJson.exports).map(([path, files]) => ({
  name: `bagwise${path.slice(1)}`,
  ...files,
}));
const pathOf = (file) => fileURLToPath(new URL(`../${file}`, import.meta.url));

it('keeps the public types', async () => {
  const entries = Object.fromEntries(ENTRIES.map(({ name, types }) => [name, pathOf(types)]));
  await expect(publicTypes(entries)).toMatchFileSnapshot('frozen/types.txt');
});

it('exports these values and no others', async () => {
  const values = await Promise.all(
    ENTRIES.map(async (entry) => [entry.name, Object.keys(await import(pathOf(entry.default))).sort()]),
  );
  expect(Object.fromEntries(values)).toEqual({
    bagwise: [
      'BagwiseError',
      'audit',
      'calibrate',
      'compare',
      'crossValidate',
      'drift',
      'evaluate',
      'load',
      'pick',
      'score',
      'shares',
      'train',
    ],
    'bagwise/encoder': ['loadEncoder'],
    'bagwise/node': ['BagwiseError', 'getEncoder', 'loadModel', 'parseMail', 'read', 'saveModel'],
    'bagwise/predict': ['BagwiseError', 'load'],
  });
});

function flagLine([name, { short, negatable, argument, repeatable, default: preset }]) {
  const spellings = [flagOf(name), short && `-${short}`, negatable && flagOf(name).replace('--', '--no-')];
  const value = argument && `VALUE${repeatable ? '...' : ''}${preset === undefined ? '' : ` = ${preset}`}`;
  return `  ${[...spellings, value].filter(Boolean).join(' ')}\n`;
}

function usageOf(name, command) {
  if ('commands' in command)
    return Object.entries(command.commands).flatMap(([part, entry]) => usageOf(`${name} ${part}`, entry.command));
  const flags = Object.values(command.options).flatMap(Object.entries).map(flagLine);
  return [`${name} ${command.arguments}\n${flags.sort().join('')}`];
}

it("keeps the commands' flags and defaults", async () => {
  const usages = await Promise.all(
    Object.entries(COMMANDS).map(async ([name, { load }]) => usageOf(name, (await load()).command)),
  );
  await expect(usages.flat().sort().join('\n')).toMatchFileSnapshot('frozen/flags.txt');
});

import { expect, it } from 'vitest';
import { parseOptions } from '../src/base/options.js';
import { READ_OPTIONS } from '../src/formats/options.js';
import { TRAIN_OPTIONS } from '../src/learn/options.js';

const OPTIONS = { ...READ_OPTIONS, ...TRAIN_OPTIONS };

it.each([
  ['an object that cannot become text', { toString: 1 }],
  ['a list of such objects', [{ toString: 1 }]],
  ['an object without a prototype', Object.create(null)],
])('every option refuses %s', (_, value) => {
  for (const name of Object.keys(OPTIONS)) {
    expect(() => parseOptions(OPTIONS, { [name]: value }), name).toThrow(/^`\w+` must be /);
  }
});

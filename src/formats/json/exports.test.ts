import { expect, it } from 'vitest';
import { flattened } from './exports.js';

it("reads a Label Studio choice whose control's name is no string", () => {
  const result = [{ from_name: { toString: 1 }, value: { choices: ['glad'] } }];
  const row = { id: 1, data: { text: 'fine' }, annotations: [{ result }] };
  expect(flattened(row, 'label-studio')).toEqual({ id: 1, text: 'fine', '{"toString":1}': 'glad' });
});

import { expect, it } from 'vitest';
import { renamings } from './rules.js';

it('takes only strings for renamings, since a damaged model may hold anything there', () => {
  expect(renamings.parse(['a = b'])).toEqual(['a=b']);
  expect(renamings.parse([[{ toString: 1 }]])).toBeUndefined();
  expect(renamings.parse([['a=b']])).toBeUndefined();
});

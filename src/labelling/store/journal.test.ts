import { expect, it } from 'vitest';
import { jsonLines, workspace } from '../../../test/support/command.js';
import { Journal } from './journal.js';

const START = { kind: 'bagwise journal', version: 1, id: 'a' };
const UNPRINTABLE = [{ toString: 1 }];

it.each([
  [[START, { type: 'add', label: 'a' }, { type: UNPRINTABLE }], /:3: this line of the journal is damaged/],
  [[START, { type: 'add', label: 7 }], /:2: this line of the journal is damaged/],
  [[{ ...START, id: UNPRINTABLE }], /this is no journal/],
  [[{ ...START, version: 2 }], /a later bagwise/],
])('refuses %j', async (lines, problem) => {
  await expect(Journal.open(workspace({ journal: jsonLines(lines) }).path('journal'))).rejects.toThrow(problem);
});

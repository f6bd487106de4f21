import { expect, it } from 'vitest';
import { BagwiseError, templateOf } from './errors.js';
import { asFlag, option, worded } from './remedies.js';

it.each([
  [['labelColumn'], '`labelColumn`', '--label-column'],
  [['format', 'csv'], '`format: "csv"`', '--format csv'],
  [['folds', 5], '`folds: 5`', '--folds 5'],
  [['header', false], '`header: false`', '--no-header'],
  [['quote', "'"], '`quote: "\'"`', `--quote "'"`],
  [['sheet', "Ann's $HOME"], '`sheet: "Ann\'s $HOME"`', `--sheet 'Ann'\\''s $HOME'`],
])('words %j for a program and for a shell', ([name, value], property, flag) => {
  const error = new BagwiseError('bad-input', `Pass ${option(name, value)}.`, { file: 'a.csv' });
  expect(error.message).toBe(`a.csv: Pass ${property}.`);
  expect(error.remedies).toEqual([{ option: name, value }]);
  expect(worded(templateOf(error), asFlag)).toBe(`a.csv: Pass ${flag}.`);
});

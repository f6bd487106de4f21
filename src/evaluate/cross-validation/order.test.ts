import { describe, expect, it } from 'vitest';
import { crossValidate } from './cross-validate.js';
import { inOrderOf } from './order.js';

const sorted = (cells) =>
  inOrderOf(
    cells.map((when, at) => ({ kept: { when }, line: at + 1 })),
    'when',
  ).map(({ kept }) => kept.when);

describe('the order of a column', () => {
  it.each([
    [['9', 10, '1e2']],
    [['2023-12', '2024-01-02', '2024-01-02 09:00', '2024-01-02T09:30:00.5', '2024-01-02T05:00:00-05:00', '2024/1/3']],
    [['02.01.2024', '1.2.2024 9:05', '1.2.2024 10:00']],
    [['2/1/24', '13/1/24', '1/2/24']],
    [['1/2/2024 11:00 AM', '1/2/2024 1:00 PM', '1/13/2024', '2/1/2024']],
    [['Tue, 3 Sep 2002 23:00:00 +0200', 'Tue, 3 Sep 2002 18:00:00 -0400 (EDT)', 'October 1, 2002']],
    [[new Date(0), new Date(5)]],
  ])('is found for %j', (cells) => {
    expect(sorted(cells.toReversed())).toEqual(cells);
  });

  it.each([
    [['1/2/2024', '3/4/2024'], 'the day or the month first'],
    [['2024-01-01', 'ticket 7'], 'example 2: "when" must hold a number or a date'],
    [['2024-01-01', ''], 'example 2'],
    [[undefined, ''], 'no row has a value in "when"'],
  ])('is refused for %j', (cells, message) => {
    expect(() => sorted(cells)).toThrow(message);
  });

  it('makes a holdout of the latest rows of a newest-first export', async () => {
    const rows = Array.from({ length: 40 }, (_, day) => ({
      day,
      label: 'ab'[day % 2],
      text: `w${day} ${'xy'[(day + (day >= 30)) % 2]}`,
    }));
    const options = { method: 'multinomial', holdout: 0.25 };
    const validation = await crossValidate(rows.toReversed(), { ...options, orderColumn: 'day' });
    expect(validation).toEqual(await crossValidate(rows, { ...options, ordered: true }));
    expect(validation.results[0]).toMatchObject({ documents: 10, accuracy: 0 });
  });
});

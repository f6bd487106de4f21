import { describe, expect, it } from 'vitest';
import { bar, table } from './table.js';

describe('table', () => {
  it('puts numbers right and text left, by the width on a terminal', () => {
    const rows = [
      ['label', 'n'],
      ['体育', '1,200'],
      ['a', '5.0%'],
    ];
    expect(table(rows).split('\n')).toEqual(['label      n', '体育   1,200', 'a       5.0%']);
  });

  it('takes an alignment, and rows of any length', () => {
    expect(table([['1', 'a'], [], ['10']], { header: false, align: 'l' })).toBe('1   a\n\n10');
  });

  it('spells out what a terminal would act on', () => {
    expect(table([['\x1b[31mred\nline']])).toBe('\\u001b[31mred line');
  });

  it('cuts wide cells between characters', () => {
    expect(table([['abcde', 'abcdef', '😀😀😀']], { widest: 5 })).toBe('abcde  abcd…  😀😀…');
  });

  it('draws bars in eighths', () => {
    expect([0, 0.375, 1].map((fraction) => bar(fraction, 4))).toEqual(['', '█▌', '████']);
  });
});

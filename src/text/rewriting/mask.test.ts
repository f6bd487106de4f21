import { expect, it } from 'vitest';
import { mask } from './mask.js';

it.each([
  ['card 4111 1111 1111 1111.', 'card <number>.'],
  ['4111-1111-1111-1111', '<number>'],
  ['+1 (555) 010-0123 or 555.010.0123', '+<number> or <number>'],
  ['call09061701461now', 'call<number>now'],
  ['1,000,000 and ٠١٢٣٤٥٦٧', '<number> and <number>'],
  ['123456, or 12 34 56 and 7', '123456, or 12 34 56 and 7'],
  ['Jo.Bloggs+news@mail.Example.co.uk, thanks', '<email>, thanks'],
  ['josé5550100123@exämple.de', '<email>'],
  ['请写信给someone@example.com谢谢', '请写信给<email>谢谢'],
  ['@someone, react@16.8.0, meet @ 5', '@someone, react@16.8.0, meet @ 5'],
])('masks %j as %j', (text, masked) => {
  expect(mask(text)).toBe(masked);
});

it.each(['a', '1', '1 ', 'a.', 'a@', '@a-'])('gets through a megabyte of %j', (piece) => {
  expect(mask(`${piece.repeat(2 ** 20)}@`)).not.toMatch(/\d{7}/);
});

import fc from 'fast-check';
import { expect, it } from 'vitest';
import { chunked, chunkSizes, collect, damaged, unlessRefused, utf8 } from '../../../test/support/streams.js';
import { looksLikeMbox, splitMbox } from './mbox.js';

const ENVELOPE = 'From a@example.com Mon Jan  1 12:00:00 2001\n';
const FIRST = 'Subject: one\n\nHello\n\nFrom here on, read with care.\nNote: this is one mail.\n';
const BOX = `${ENVELOPE}${FIRST}\nFrom - \nSubject: two\n\n>From me\n>>From you\n${ENVELOPE}is no mail`;

async function split(bytes, sizes) {
  const mails = await collect(splitMbox(chunked(bytes, sizes), 'a.mbox'));
  return mails.map(({ raw, line }) => ({ raw: new TextDecoder().decode(raw), line }));
}

it.each(['\n', '\r\n'])('splits only at envelopes and unquotes From, with %j line ends', async (end) => {
  const saved = (text) => text.replaceAll('\n', end);
  expect(await split(utf8(saved(BOX)))).toEqual([
    { raw: saved(FIRST), line: 1 },
    { raw: saved(`Subject: two\n\nFrom me\n>From you\n${ENVELOPE}is no mail`), line: 9 },
  ]);
});

it.each([
  [BOX, true],
  [`\ufeff${BOX}`, true],
  ['From 1790@xxx Tue Feb 06 10:11:12 +0000 2024\r\nX-GM-THRID: 1790\r\n', true],
  ['From the editor\nNote: not a mailbox\n', false],
  ['From: a@example.com\nSubject: one mail\n', false],
  ['', false],
])('knows a mailbox by its start (%#)', async (text, isMbox) => {
  expect(looksLikeMbox(utf8(text))).toBe(isMbox);
  if (isMbox) expect(await split(utf8(text))).not.toEqual([]);
});

it('refuses text before the first mail', async () => {
  await expect(split(utf8(`\n${FIRST}`))).rejects.toThrow(/^a.mbox:2: a mailbox starts with/);
});

it('gives back the mails that were written, in any chunks', async () => {
  const line = fc.oneof(fc.constantFrom('', 'From ', '>From x', ENVELOPE.trim(), 'To: b'), fc.string());
  const mail = fc.array(line).map((lines) => `Subject: é\n\n${lines.join('\n')}\n`);
  await fc.assert(
    fc.asyncProperty(fc.array(mail), chunkSizes, async (mails, sizes) => {
      const box = mails.map((text) => `${ENVELOPE}${text.replace(/^>*From /gm, '>$&')}\n`).join('');
      expect((await split(utf8(box), sizes)).map(({ raw }) => raw)).toEqual(mails);
    }),
  );
});

it('gives mails or a refusal for a damaged file', async () => {
  await fc.assert(
    fc.asyncProperty(damaged(utf8(BOX)), async (bytes) => {
      expect([undefined, 0, 1, 2, 3]).toContain((await unlessRefused(split(bytes)))?.length);
    }),
    { numRuns: 500 },
  );
});

import { readdirSync, readFileSync } from 'node:fs';
import fc from 'fast-check';
import { expect, it } from 'vitest';
import { corpus, describeWithCorpora } from '../../../test/support/needs.js';
import { damaged, utf8 } from '../../../test/support/streams.js';
import { parseMail } from './mail.js';

const MAIL = `From a@example.com Mon Jan  1 12:00:00 2001
Received: by one
Received: by two
From: =?utf-8?B?w4ltaWxl?= <a@example.com>
SUBJECT: =?windows-1252?Q?=93Offer=94?=
__proto__: ordinary
Text-Per-Image: high
Content-Type: multipart/alternative; boundary=b

--b
Content-Type: text/plain; charset=windows-1252
Content-Transfer-Encoding: quoted-printable

Only =805, che=
ap
--b
Content-Type: text/html

<p>Only <img src=a></p>
--b--
`;

it.each(['\n', '\r\n'])('decodes the subject, body and headers, with %j line ends', async (end) => {
  const { text, fields } = await parseMail(MAIL.replaceAll('\n', end));
  expect(text).toBe('“Offer”\nOnly €5, cheap');
  expect(Object.entries(fields)).toEqual([
    ['received', 'by one\nby two'],
    ['from', 'Émile <a@example.com>'],
    ['subject', '“Offer”'],
    ['__proto__', 'ordinary'],
    ['content-type', 'multipart/alternative; boundary=b'],
    ['html', expect.stringContaining('<img src=a>')],
    ['text-per-image', 'low'],
  ]);
});

it.each([
  ['only HTML', 'Content-Type: text/html\n\n<style>p{}</style><p>a&amp;b</p><p>c</p>', 'a&b\nc'],
  ['no charset', 'To: b\n\ncaf\xe9 \x80', 'café €'],
  ['bytes outside its charset', 'Content-Type: text/plain; charset=utf-8\n\na\xffb', 'a\ufffdb'],
  ['an unknown charset', 'Content-Type: text/plain; charset=unheard-of\n\ncaf\xe9', 'café'],
  ['a Cyrillic charset', 'Content-Type: text/plain; charset=koi8-r\n\n\xc4\xc1', 'да'],
  ['no headers', 'Dear all\nhello', 'Dear all\nhello'],
  ['a broken type', 'Content-Type: text/plain charset=us-ascii\n\nhello', 'hello'],
  ['a boundary that never comes', 'Content-Type: multipart/mixed; boundary=b\n\nhello', 'hello'],
  ['only empty parts', 'Content-Type: multipart/mixed; boundary=b\n\n--b\n\n--b--\n', ''],
  ['only a picture', 'Content-Type: image/gif\n\nGIF89a', ''],
])('reads a mail with %s', async (_, raw, text) => {
  expect((await parseMail(Buffer.from(raw, 'latin1'))).text).toBe(text);
});

it.each([
  [199, 'low'],
  [200, 'medium'],
  [1000, 'high'],
])('bins %i characters an image as %s', async (characters, bin) => {
  const { fields } = await parseMail(`Content-Type: text/html\n\n<IMG><img>${'x'.repeat(2 * characters)}`);
  expect(fields['text-per-image']).toBe(bin);
});

it('names the limit that a mail is past', async () => {
  const nested = Array.from({ length: 300 }, (_, at) => `Content-Type: multipart/mixed; boundary=b${at}\n\n--b${at}\n`);
  await expect(parseMail(nested.join(''))).rejects.toThrow(/the limit is 256 levels/);
});

it('refuses no mail for being cut or altered', async () => {
  await fc.assert(
    fc.asyncProperty(damaged(utf8(MAIL)), async (bytes) => {
      await expect(parseMail(bytes)).resolves.toMatchObject({ text: expect.any(String) });
    }),
    { numRuns: 300 },
  );
});

describeWithCorpora('the SpamAssassin mails', () => {
  it('all have a body, unless it is HTML without words', async () => {
    const folder = corpus('mail/test/spam');
    for (const name of readdirSync(folder)) {
      const { text, fields } = await parseMail(readFileSync(`${folder}/${name}`));
      if (!fields.html) expect(text.length, name).toBeGreaterThan(fields.subject?.length ?? 0);
    }
  });
});

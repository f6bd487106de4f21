import { createReadStream } from 'node:fs';
import fc from 'fast-check';
import { expect, it } from 'vitest';
import { corpus, describeWithCorpora } from '../../../test/support/needs.js';
import { chunked, chunkSizes, collect, damaged, unlessRefused, utf8 } from '../../../test/support/streams.js';
import { readXml } from './xml.js';

const read = (text, sizes) => collect(readXml(chunked(text, sizes), 'a.xml'));

const TICKETS = `<?xml version="1.0"?>\r
<tickets>
  <ticket id="t1" __proto__="p"><Subject>Card</Subject><Body><![CDATA[a < b]]> &amp;amp; 😀</Body><Queue> cards </Queue></ticket>
  <ticket
    text="Refund please" label="7"/>
  <ticket><label>x</label>Own <b>bold</b>text</ticket>
  <ticket><text>many</text><tags><tag>a</tag><tag>b</tag></tags></ticket>
  <ticket><text>repeated</text><label>a</label><label>b</label></ticket>
  <ticket><text/></ticket>
</tickets>`;

it('finds text and labels in attributes, children and the record itself', async () => {
  const rows = await read(TICKETS);
  expect(rows.map(({ id, line, text, labels }) => [id, line, text, labels])).toEqual([
    ['t1', 3, 'Card\na < b &amp; 😀', ['cards']],
    ['2', 4, 'Refund please', ['7']],
    ['3', 6, 'Own  bold text', ['x']],
    ['4', 7, 'many', ['a', 'b']],
    ['5', 8, 'repeated', ['a', 'b']],
    ['6', 9, '', undefined],
  ]);
  expect(Object.entries(rows[0].fields)).toEqual([['__proto__', 'p']]);
});

it('unescapes the Amazon dialect repeatedly, and unwraps its lines', async () => {
  const [row] = await read('<RDF><Text category="dvd">R&amp;amp;amp;B\n  &amp;amp;quot;hit&amp;amp;quot;</Text></RDF>');
  expect(row).toMatchObject({ text: 'R&B "hit"', labels: ['dvd'] });
});

it.each([
  ['<a>\n<r>x</b></a>', /^a.xml:2: the XML is not well formed/],
  ['<a><r>x</r>\n<r>cut', /^a.xml:2: the XML is not well formed: unclosed tag/],
  ['<!DOCTYPE a [<!ENTITY e "boom">]><a><r>&e;</r></a>', /undefined entity.*five entities/],
  ['<a>\n<r words="x" label="y"/></a>', /^a.xml:2: <r> has no text: it holds "words"/],
  ['<a><head>x</head>\n<r>y</r></a>', /^a.xml:2: <r> stands beside the records/],
  ['<a><train><r n="1">x</r><r n="2">y</r></train><test><r n="3">z</r></test></a>', /<test> stands beside/],
  ['<a>loose<r>y</r></a>', /text outside the records/],
  ['<a>'.repeat(101), /the limit is 100 levels/],
])('refuses %j', async (text, message) => {
  await expect(read(text)).rejects.toThrow(message);
});

const ITEMS = '<item><text>one</text><label>a</label></item><item><text>two</text><label>b</label></item>';

it.each([
  ['under two wrappers', `<a><b><c>${ITEMS}</c></b></a>`, 2],
  ['after a header', `<a><meta><title>Export</title></meta>${ITEMS}<total>2</total></a>`, 2],
  ['in a feed', `<rss><channel><title>News</title><description>All</description>${ITEMS}</channel></rss>`, 2],
  ['in groups', `<a><year n="1">${ITEMS}</year><year n="2">${ITEMS}</year></a>`, 4],
  ['alone in a wrapper', '<a><b><item><text>one</text><label>a</label></item></b></a>', 1],
  ['named like a text', '<a><all><review label="a">one</review><review label="b">two</review></all></a>', 2],
])('finds records %s', async (_, xml, count) => {
  const rows = await read(xml);
  expect([rows.length, rows[0].text, rows[0].labels]).toEqual([count, 'one', ['a']]);
});

it('gives the same rows in any chunks', async () => {
  const rows = await read(TICKETS);
  await fc.assert(fc.asyncProperty(chunkSizes, async (sizes) => void expect(await read(TICKETS, sizes)).toEqual(rows)));
});

it('refuses a damaged file or finds every record', async () => {
  await fc.assert(
    fc.asyncProperty(damaged(utf8(TICKETS)), async (bytes) => {
      const rows = await unlessRefused(read(new TextDecoder().decode(bytes)));
      expect([undefined, 6]).toContain(rows?.length);
    }),
    { numRuns: 500 },
  );
});

describeWithCorpora('the Amazon reviews', () => {
  it.each(['gold_standard', 'test_outcome'])('%s.xml has 5,000 rows', async (name) => {
    const rows = await collect(readXml(createReadStream(corpus(`raw/amazon/${name}.xml`), 'utf8'), name));
    expect(rows).toHaveLength(5000);
    expect(rows.filter(({ text }) => /&(amp|quot);/.test(text))).toEqual([]);
  });
});

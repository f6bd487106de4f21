import fc from 'fast-check';
import { expect, it } from 'vitest';
import { htmlToText } from './html.js';

it.each([
  ['blocks become lines', '<h1>One</h1><p>two\n  three<br>four</p>', 'One\ntwo three\nfour'],
  ['cells stay apart', '<table><tr><td>a<td>b</table>', 'a\nb'],
  ['a tag or comment inside a word does not split it', '<B>fr</B>e<!-- x -->e', 'free'],
  ['entities are decoded once', 'caf&eacute;&nbsp;&#x1F600; &amp;lt; AT&T &#150;', 'café 😀 &lt; AT&T –'],
  ['code is not text', '<title>T</title><STYLE>p{}</STYLE><script>if (a<b) "</p>"</script>x', 'T\nx'],
  ['a script that closes itself hides nothing', '<script src="a.js"/>shown', 'shown'],
  ['a lone < is text', 'a < b <a title="x>y">c</a>', 'a < b c'],
])('%s', (_, html, text) => {
  expect(htmlToText(html)).toBe(text);
});

it('reads markup that is nested 200,000 deep and closed wrongly', () => {
  expect(htmlToText(`${'<div><i>'.repeat(100_000)}deep${'</b>'.repeat(100_000)}`)).toBe('deep');
});

it('gives back any text that was escaped', () => {
  fc.assert(
    fc.property(fc.string({ unit: 'grapheme' }), (text) => {
      const html = `<p>${text.replaceAll('&', '&amp;').replaceAll('<', '&lt;')}</p>`;
      expect(htmlToText(html)).toBe(text.replace(/\s+/g, ' ').trim());
    }),
  );
});

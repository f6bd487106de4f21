import { Tokenizer } from 'htmlparser2';

/** Elements whose content a reader never sees. The tokeniser takes all of it as raw text. */
const HIDDEN = new Set(['script', 'style', 'iframe', 'noembed', 'noframes']);

/** Elements that start a new line. Any other tag may stand inside a word, as in `<b>V</b>iagra`. */
const BLOCKS = new Set(
  `address article aside blockquote body br button caption center dd details dialog div dl dt fieldset figcaption figure
  footer form h1 h2 h3 h4 h5 h6 header hr img input label legend li main menu nav ol option p pre section select summary
  table td textarea th title tr ul`.split(/\s+/),
);

const ignore = (): void => {};

/**
 * The text that a page shows, one block a line. It works on tokens and keeps no stack of open elements, so broken or
 * deeply nested markup costs no more than any other.
 */
export function htmlToText(html: string): string {
  const lines: string[] = [];
  let line = '';
  let isHidden = false;

  function endLine(): void {
    const words = line.replace(/\s+/g, ' ').trim();
    if (words !== '') lines.push(words);
    line = '';
  }

  function onTag(start: number, end: number, opens: boolean): void {
    const name = html.slice(start, end).toLowerCase();
    isHidden = opens && HIDDEN.has(name);
    if (BLOCKS.has(name)) endLine();
  }

  const tokenizer = new Tokenizer(
    { decodeEntities: true, recognizeSelfClosing: true },
    {
      onopentagname: (start, end) => onTag(start, end, true),
      onclosetag: (start, end) => onTag(start, end, false),
      onselfclosingtag() {
        isHidden = false;
      },
      ontext(start, end) {
        if (!isHidden) line += html.slice(start, end);
      },
      ontextentity(codePoint) {
        if (!isHidden) line += String.fromCodePoint(codePoint);
      },
      onend: endLine,
      onattribdata: ignore,
      onattribentity: ignore,
      onattribend: ignore,
      onattribname: ignore,
      oncdata: ignore,
      oncomment: ignore,
      ondeclaration: ignore,
      onopentagend: ignore,
      onprocessinginstruction: ignore,
    },
  );
  tokenizer.write(html);
  tokenizer.end();
  return lines.join('\n');
}

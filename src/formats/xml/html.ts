import { Tokenizer } from 'htmlparser2';
import { decodeWhole } from '../bytes/encodings.js';
import { declaredEncoding } from './declaration.js';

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
  /** A template is markup for a script to copy. Its content is tokenised, and may hold other templates. */
  let templateDepth = 0;
  let lastOpened = '';

  function endLine(): void {
    const words = line.replace(/\s+/g, ' ').trim();
    if (words !== '') lines.push(words);
    line = '';
  }

  function onTag(start: number, end: number, opens: boolean): void {
    const name = html.slice(start, end).toLowerCase();
    isHidden = opens && HIDDEN.has(name);
    lastOpened = opens ? name : '';
    if (name === 'template') templateDepth = Math.max(0, templateDepth + (opens ? 1 : -1));
    if (BLOCKS.has(name) && templateDepth === 0) endLine();
  }

  const tokenizer = new Tokenizer(
    { decodeEntities: true, recognizeSelfClosing: true },
    {
      onopentagname: (start, end) => onTag(start, end, true),
      onclosetag: (start, end) => onTag(start, end, false),
      onselfclosingtag() {
        isHidden = false;
        if (lastOpened === 'template') templateDepth--;
      },
      ontext(start, end) {
        if (!isHidden && templateDepth === 0) line += html.slice(start, end);
      },
      ontextentity(codePoint) {
        if (!isHidden && templateDepth === 0) line += String.fromCodePoint(codePoint);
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

/** The text of an HTML file. Without a byte-order mark or a `named` encoding, it is in the one that the page declares. */
export async function readHtml(bytes: Uint8Array, file: string, named: string | undefined): Promise<string> {
  const { default: sniffEncoding } = await import('html-encoding-sniffer');
  const encoding = named ?? sniffEncoding(bytes, { defaultEncoding: (await declaredEncoding(bytes)) ?? 'utf-8' });
  return htmlToText(await decodeWhole(bytes, file, encoding.toLowerCase()));
}

import { BagwiseError } from '../../base/errors.js';
import { checkLimit, LIMITS } from '../../base/limits.js';
import { reasonOf } from '../../base/phrases.js';
import type { OfficePackage } from './package.js';

/**
 * Elements whose content is not on the page: tracked changes that took text away, the second copy of a text box that is
 * kept for old programs, and a paragraph's settings, which have `tab` elements of their own.
 */
const UNSEEN = new Set(['del', 'moveFrom', 'Fallback', 'pPr']);

const CHARACTERS = new Map([
  ['tab', '\t'],
  ['ptab', '\t'],
  ['br', '\n'],
  ['cr', '\n'],
  ['noBreakHyphen', '-'],
]);

async function readText(document: OfficePackage): Promise<string> {
  const main = await document.mainPart();
  if (main === undefined || !main.startsWith('word/')) throw new Error('it holds no document');
  const notes = (await document.relationshipsOf(main)).filter(({ type }) => /^(foot|end)notes$/.test(type));
  const pieces: string[] = [];
  let length = 0;
  let unseenDepth = 0;
  let isText = false;

  function add(piece: string | undefined): void {
    if (piece === undefined || unseenDepth > 0) return;
    length += piece.length;
    checkLimit(length, LIMITS.document);
    if (piece !== '\n' || pieces.at(-1) !== '\n') pieces.push(piece);
  }

  for (const part of new Set([main, ...notes.map(({ target }) => target)])) {
    await document.parse(part, {
      open(name) {
        if (UNSEEN.has(name)) unseenDepth++;
        isText = name === 't';
        add(name === 'p' ? '\n' : CHARACTERS.get(name));
      },
      text: (text) => add(isText ? text : undefined),
      close(name) {
        if (UNSEEN.has(name)) unseenDepth--;
        if (name === 'p') add('\n');
        isText = false;
      },
    });
  }
  return pieces.join('').trim();
}

/** The text of a Word document, one paragraph a line: its body with tables and text boxes, and then its notes. */
export async function wordText(opening: Promise<OfficePackage>): Promise<string> {
  try {
    return await readText(await opening);
  } catch (error) {
    if (error instanceof BagwiseError) throw error;
    const problem = `this Word document is cut, damaged or has a password, or it is not .docx (${reasonOf(error)}).`;
    throw new BagwiseError('bad-row', `${problem} Open it and save it again, as .docx.`);
  }
}

import { latin1toString } from '@exodus/bytes/single-byte.js';
import type { Row } from '../../base/documents.js';
import { BagwiseError, locate, type Place } from '../../base/errors.js';
import { cleanLabels } from '../../base/labels.js';
import { checkLimit } from '../../base/limits.js';
import { quoted } from '../../base/phrases.js';
import { option } from '../../base/remedies.js';
import { DOCUMENT_LIMITS } from '../document-limits.js';
import { decodeEntities } from './entities.js';

const STORY_END = '</REUTERS>';
/** What may stand before a story. Each file has a DOCTYPE, so files that were joined have several. */
const PREAMBLE = /^\s*(?:<!DOCTYPE[^<>]*>\s*)?/;

function damaged(problem: string): BagwiseError {
  return new BagwiseError('bad-input', `${problem} Check that this is a whole Reuters-21578 file.`);
}

function contentOf(story: string, element: string): string {
  const opening = new RegExp(`<${element}(?: [^<>]*)?>`).exec(story);
  const end = story.indexOf(`</${element}>`, opening?.index);
  if (opening === null || end < 0) throw damaged(`this story has no <${element}> element.`);
  return story.slice(opening.index + opening[0].length, end);
}

/** `undefined` for a story outside the wanted part of the ModApte split. */
function parseStory(story: string, place: Place, split: string | undefined): Row | undefined {
  const head = /^<REUTERS\s[^<>]*>/.exec(story)?.[0];
  if (head === undefined) throw damaged('expected a story that starts with <REUTERS …>.');
  if (story.includes('<REUTERS ', 1)) throw damaged(`this story has no ${STORY_END}.`);
  const [hasTopics, part, id] = ['TOPICS', 'LEWISSPLIT', 'NEWID'].map((name) => {
    const value = new RegExp(`\\s${name}="([^"]*)"`).exec(head)?.[1];
    if (value === undefined) throw damaged(`this story has no ${name} attribute.`);
    return value;
  });
  if (split !== undefined && (hasTopics !== 'YES' || part !== split.toUpperCase())) return undefined;
  const labels = cleanLabels(contentOf(story, 'TOPICS').split(/<\/?D>/));
  const text = decodeEntities(contentOf(story, 'TEXT').replace(/<[^<>]*>/g, ' ')).trim();
  return { id, text, labels, ...place };
}

const lineBreaksIn = (text: string): number => text.split('\n').length - 1;

/** The stories of a Reuters-21578 SGML file, labelled by their topics: all of them, or one part of ModApte. */
export async function* readReuters(
  bytes: AsyncIterable<Uint8Array>,
  file: string,
  split?: string,
): AsyncIterable<Row[]> {
  if (split !== undefined && !/^(train|test)$/i.test(split)) {
    const remedy = `Pass ${option('split', 'train')} or ${option('split', 'test')}.`;
    throw new BagwiseError('bad-option', `ModApte has no split ${quoted(split)}. ${remedy}`, { file });
  }
  let unread = '';
  let line = 1;

  /** Moves `line` to where the story in `text` starts. */
  function withoutPreamble(text: string): string {
    const story = text.replace(PREAMBLE, '');
    line += lineBreaksIn(text.slice(0, text.length - story.length));
    checkLimit(story.length, DOCUMENT_LIMITS.story);
    return story;
  }

  try {
    for await (const chunk of bytes) {
      const pieces = (unread + latin1toString(chunk)).split(STORY_END);
      unread = pieces.pop() ?? '';
      const rows: Row[] = [];
      for (const piece of pieces) {
        const story = withoutPreamble(piece);
        const row = parseStory(story, { file, line }, split);
        if (row !== undefined) rows.push(row);
        line += lineBreaksIn(story);
      }
      if (rows.length > 0) yield rows;
      checkLimit(unread.length, DOCUMENT_LIMITS.story);
    }
    if (withoutPreamble(unread) !== '') throw damaged(`the file ends before ${STORY_END}.`);
  } catch (error) {
    throw locate(error, { file, line });
  }
}

import { SaxesParser } from 'saxes';
import { BagwiseError, locate } from '../../base/errors.js';
import { checkLimit } from '../../base/limits.js';
import { DOCUMENT_LIMITS } from '../document-limits.js';

export interface XmlElement {
  readonly name: string;
  readonly attributes: Readonly<Record<string, string>>;
  readonly content: (XmlElement | string)[];
}

/** A child of the root element. */
export interface XmlRecord extends XmlElement {
  readonly root: string;
  readonly line: number;
}

function notWellFormed(message: string): BagwiseError {
  const problem = message.replace(/^\d+:\d+: /, '').replace(/\.$/, '');
  const remedy = /entity/.test(problem)
    ? "Write & as &amp;, and other characters as themselves: only XML's five entities and numeric ones are read."
    : 'Correct it, or export the file again.';
  return new BagwiseError('bad-input', `the XML is not well formed: ${problem}. ${remedy}`);
}

/** The children of an XML document's root, as they close. A DOCTYPE's entities are never expanded or fetched. */
export async function* xmlRecords(text: AsyncIterable<string>, file: string): AsyncIterable<XmlRecord[]> {
  const parser = new SaxesParser();
  const open: XmlRecord[] = [];
  let closed: XmlRecord[] = [];
  let tagLine = 1;
  let recordStart = 0;
  let length = 0;
  let elements = 0;

  function addText(piece: string): void {
    if (open.length > 1) open.at(-1)?.content.push(piece);
    else if (piece.trim() !== '') {
      const problem = 'there is text outside the records. Put each text in an element of its own, under the root.';
      throw new BagwiseError('bad-input', problem);
    }
  }

  parser.on('error', ({ message }) => {
    throw notWellFormed(message);
  });
  parser.on('opentagstart', () => {
    // The parser has read one character past the name, which may be a line break.
    tagLine = parser.column === 0 ? parser.line - 1 : parser.line;
  });
  parser.on('opentag', ({ name, attributes }) => {
    const element: XmlRecord = { name, attributes, content: [], root: open[0]?.name ?? name, line: tagLine };
    if (open.length > 1) open.at(-1)?.content.push(element);
    elements = open.length > 1 ? elements + 1 : 1;
    checkLimit(elements, DOCUMENT_LIMITS.xmlElements);
    checkLimit(open.push(element), DOCUMENT_LIMITS.xmlDepth);
  });
  parser.on('closetag', () => {
    const element = open.pop();
    if (element === undefined || open.length !== 1) return;
    checkLimit(parser.position - recordStart, DOCUMENT_LIMITS.record);
    closed.push(element);
    recordStart = parser.position;
  });
  parser.on('text', (piece) => open.length > 0 && addText(piece));
  parser.on('cdata', addText);

  try {
    for await (const chunk of text) {
      parser.write(chunk);
      length += chunk.length;
      checkLimit(length - recordStart, DOCUMENT_LIMITS.record);
      if (closed.length > 0) yield closed;
      closed = [];
    }
    parser.close();
  } catch (error) {
    throw locate(error, { file, line: parser.line });
  }
}

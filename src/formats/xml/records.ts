import { SaxesParser } from 'saxes';
import { BagwiseError, locate } from '../../base/errors.js';
import { checkLimit } from '../../base/limits.js';
import { DOCUMENT_LIMITS } from '../document-limits.js';

export interface XmlElement {
  readonly name: string;
  readonly attributes: Readonly<Record<string, string>>;
  readonly content: (XmlElement | string)[];
}

export const isElement = (node: XmlElement | string): node is XmlElement => typeof node !== 'string';

export function hasOwnText({ content }: XmlElement): boolean {
  return content.some((node) => !isElement(node) && node.trim() !== '');
}

export interface XmlRecord extends XmlElement {
  readonly root: string;
  readonly line: number;
  /** It is not one of the records, but stands beside them or their wrapper, as an export's header does. */
  readonly isBeside: boolean;
}

function notWellFormed(message: string): BagwiseError {
  const problem = message.replace(/^\d+:\d+: /, '').replace(/\.$/, '');
  const remedy = /entity/.test(problem)
    ? "Write & as &amp;, and other characters as themselves: only XML's five entities and numeric ones are read."
    : 'Correct it, or export the file again.';
  return new BagwiseError('bad-input', `the XML is not well formed: ${problem}. ${remedy}`);
}

/** The start of a document as a tree, in which the last elements may be cut short. Faults are left for `xmlRecords`. */
export function treeOf(head: string): XmlElement | undefined {
  const parser = new SaxesParser();
  const open: XmlElement[] = [{ name: '', attributes: {}, content: [] }];
  const addText = (piece: string): unknown => open.at(-1)?.content.push(piece);
  parser.on('opentag', ({ name, attributes }) => {
    const element: XmlElement = { name, attributes, content: [] };
    open.at(-1)?.content.push(element);
    checkLimit(open.push(element) - 1, DOCUMENT_LIMITS.xmlDepth);
  });
  parser.on('closetag', () => open.pop());
  parser.on('text', addText);
  parser.on('cdata', addText);
  try {
    parser.write(head);
  } catch {}
  return open[0].content.find(isElement);
}

/**
 * The children of the elements at `wrappers`, a path of names below the root, and the elements beside that path, each as
 * it closes. A DOCTYPE's entities are never expanded or fetched.
 */
export async function* xmlRecords(
  text: AsyncIterable<string>,
  file: string,
  wrappers: readonly string[],
): AsyncIterable<XmlRecord[]> {
  const parser = new SaxesParser();
  const open: XmlRecord[] = [];
  /** How many of the open elements are the root and wrappers, whose content is not kept. */
  let outer = 0;
  let closed: XmlRecord[] = [];
  let tagLine = 1;
  let recordStart = 0;
  let length = 0;
  let elements = 0;

  function addText(piece: string): void {
    if (open.length > outer) open.at(-1)?.content.push(piece);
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
    const isInside = open.length > outer;
    const isBeside = outer <= wrappers.length;
    const element: XmlRecord = { name, attributes, content: [], root: open[0]?.name ?? name, line: tagLine, isBeside };
    if (isInside) open.at(-1)?.content.push(element);
    else if (outer === 0 || name === wrappers[outer - 1]) outer++;
    elements = isInside ? elements + 1 : 1;
    checkLimit(elements, DOCUMENT_LIMITS.xmlElements);
    checkLimit(open.push(element), DOCUMENT_LIMITS.xmlDepth);
  });
  parser.on('closetag', () => {
    const element = open.pop();
    if (element === undefined || open.length > outer) return;
    checkLimit(parser.position - recordStart, DOCUMENT_LIMITS.record);
    if (open.length === outer) closed.push(element);
    else outer--;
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

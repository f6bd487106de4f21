// Workbooks and Word documents are zip archives of XML parts that name each other (ECMA-376, part 2).
import { SaxesParser } from 'saxes';
import { BagwiseError } from '../../base/errors.js';
import { checkLimit } from '../../base/limits.js';
import { option } from '../../base/remedies.js';
import { decodeStream, startsWith } from '../bytes/encodings.js';
import { Lookahead } from '../bytes/lookahead.js';
import type { ArchiveMember } from '../bytes/random-access.js';
import { DOCUMENT_LIMITS } from '../document-limits.js';

export type Attributes = Readonly<Record<string, string | undefined>>;

/** What to do with a part's elements. Their names come without a namespace prefix. */
export interface PartHandlers {
  open?(name: string, attributes: Attributes): void;
  text?(text: string): void;
  close?(name: string): void;
}

export interface Relationship {
  readonly id: string;
  /** The last word of the type's URL, which is the same in both editions of the standard. */
  readonly type: string;
  /** The name of the part that it points to. */
  readonly target: string;
}

const localName = (name: string): string => name.slice(name.indexOf(':') + 1);

/** Some programs copy control codes into their XML, which forbids them. Nothing is lost by reading on. */
const HARMLESS = /disallowed character\.$|malformed character entity\.$/;

/** How the container of .xls files starts. Excel also wraps an encrypted .xlsx in one. */
const COMPOUND_FILE = [0xd0, 0xcf, 0x11, 0xe0];
const ZIP = [0x50, 0x4b];

export function checkWorkbookStart(start: Uint8Array, file: string): void {
  if (startsWith(start, ZIP)) return;
  const problem = startsWith(start, COMPOUND_FILE)
    ? 'this is an old .xls workbook, or one with a password. Save it as .xlsx without a password, or as CSV.'
    : `this is not an .xlsx workbook. Name its real format with ${option('format')}.`;
  throw new BagwiseError('bad-input', problem, { file });
}

/** Its methods throw plain errors for damage, which the reader of each format words for the user. */
export class OfficePackage {
  readonly #parts: ReadonlyMap<string, ArchiveMember>;

  constructor(members: readonly ArchiveMember[]) {
    this.#parts = new Map(members.map((member) => [member.name.toLowerCase().replace(/^\//, ''), member]));
  }

  has(name: string): boolean {
    return this.#parts.has(name.toLowerCase());
  }

  part(name: string): ArchiveMember {
    const part = this.#parts.get(name.toLowerCase());
    if (part === undefined) throw new Error(`${name} is missing`);
    return part;
  }

  async *textOf(name: string): AsyncIterable<string> {
    try {
      yield* decodeStream(new Lookahead(this.part(name).read()), name);
    } catch (error) {
      throw error instanceof BagwiseError && error.code === 'bad-encoding' ? new Error(`${name} is not UTF-8`) : error;
    }
  }

  /** Parses a part, and pauses after each piece, so that the caller can pass on what its handlers have gathered. */
  async *steps(name: string, { open, text, close }: PartHandlers): AsyncIterable<void> {
    const parser = new SaxesParser({ position: false, xmlns: false } as const);
    let depth = 0;
    let sinceTag = 0;
    parser.on('error', (error) => {
      if (!HARMLESS.test(error.message)) throw error;
    });
    parser.on('opentag', (tag) => {
      sinceTag = 0;
      checkLimit(++depth, DOCUMENT_LIMITS.officeDepth);
      open?.(localName(tag.name), tag.attributes);
    });
    parser.on('closetag', (tag) => {
      depth--;
      close?.(localName(tag.name));
    });
    if (text !== undefined) for (const event of ['text', 'cdata'] as const) parser.on(event, text);
    for await (const piece of this.textOf(name)) {
      // The parser holds a tag or a text whole, however long.
      checkLimit(sinceTag, DOCUMENT_LIMITS.officeText);
      sinceTag += piece.length;
      parser.write(piece);
      yield;
    }
    parser.close();
  }

  /** Parses a part whose content the caller keeps in memory. */
  async parse(name: string, handlers: PartHandlers): Promise<void> {
    checkLimit(this.part(name).size, DOCUMENT_LIMITS.officePart);
    for await (const _ of this.steps(name, handlers));
  }

  /** The attributes of the elements with any of these names, in a part that lists things. */
  async elements(part: string, names: readonly string[]): Promise<{ name: string; attributes: Attributes }[]> {
    const found: { name: string; attributes: Attributes }[] = [];
    await this.parse(part, {
      open(name, attributes) {
        if (names.includes(name)) checkLimit(found.push({ name, attributes }), DOCUMENT_LIMITS.officeList);
      },
    });
    return found;
  }

  /** The parts that a part points to. The package itself is the part with the empty name. */
  async relationshipsOf(source: string): Promise<Relationship[]> {
    const list = source.replace(/[^/]*$/, '_rels/$&.rels');
    if (!this.has(list)) return [];
    return (await this.elements(list, ['Relationship']))
      .filter(({ attributes }) => attributes.TargetMode !== 'External')
      .map(({ attributes: { Id = '', Type = '', Target = '' } }) => ({
        id: Id,
        type: Type.slice(Type.lastIndexOf('/') + 1),
        target: decodeURIComponent(new URL(Target, `file:///${source}`).pathname.slice(1)),
      }));
  }

  /** The part that holds the workbook or the document. */
  async mainPart(): Promise<string | undefined> {
    const named = (await this.relationshipsOf('')).find(({ type }) => type === 'officeDocument')?.target;
    return named ?? ['xl/workbook.xml', 'word/document.xml'].find((usual) => this.has(usual));
  }
}

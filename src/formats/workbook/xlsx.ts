// What a workbook's sheets share: their list, the strings and the number formats.
import { BagwiseError } from '../../base/errors.js';
import { checkLimit } from '../../base/limits.js';
import { DOCUMENT_LIMITS } from '../document-limits.js';
import type { Attributes, OfficePackage } from '../office/package.js';
import { type NumberStyle, styleOf, unescaped } from './cells.js';

export interface Sheet {
  readonly name: string;
  readonly isHidden: boolean;
  /** The part with its cells. A sheet that holds only a chart has none. */
  readonly part: string | undefined;
}

export interface Workbook {
  readonly parts: OfficePackage;
  readonly sheets: readonly Sheet[];
  /** Cells hold positions in these two lists. */
  readonly strings: SharedStrings;
  readonly styles: readonly NumberStyle[];
  readonly countsFrom1904: boolean;
}

/** Gathers the text of a string or a cell, which may come in several runs. */
export class CellText {
  #text = '';
  #isReading = false;
  /** Japanese text carries its pronunciation in `rPh`, which is not part of it. */
  #isPhonetic = false;

  open(name: string): void {
    if (name === 'rPh') this.#isPhonetic = true;
    this.#isReading = (name === 't' || name === 'v') && !this.#isPhonetic;
  }

  add(text: string): void {
    if (!this.#isReading) return;
    this.#text += text;
    checkLimit(this.#text.length, DOCUMENT_LIMITS.officeText);
  }

  close(name: string): void {
    if (name === 'rPh') this.#isPhonetic = false;
    this.#isReading = false;
  }

  take(): string {
    const text = this.#text;
    this.#text = '';
    return unescaped(text);
  }
}

/** The strings that cells refer to by position. They are kept as UTF-8, in a fraction of the memory that strings take. */
class SharedStrings {
  readonly #bytes: Uint8Array;
  readonly #ends: number[] = [];
  readonly #encoder = new TextEncoder();
  readonly #decoder = new TextDecoder('utf-8', { ignoreBOM: true });

  /** Text is never longer than its XML, or half as long again if that is UTF-16. Memory that is not filled costs nothing. */
  constructor(xmlBytes: number) {
    checkLimit(xmlBytes, DOCUMENT_LIMITS.workbookStringBytes);
    this.#bytes = new Uint8Array(Math.ceil(1.5 * xmlBytes));
  }

  add(text: string): void {
    const start = this.#ends.at(-1) ?? 0;
    const { written } = this.#encoder.encodeInto(text, this.#bytes.subarray(start, start + 3 * text.length));
    checkLimit(this.#ends.push(start + written), DOCUMENT_LIMITS.workbookStrings);
  }

  at(position: number): string {
    const end = this.#ends[position];
    if (end === undefined) throw new Error('a cell points to a missing string');
    return this.#decoder.decode(this.#bytes.subarray(position === 0 ? 0 : this.#ends[position - 1], end));
  }
}

async function readStrings(parts: OfficePackage, part: string): Promise<SharedStrings> {
  const strings = new SharedStrings(parts.part(part).size);
  const current = new CellText();
  const steps = parts.steps(part, {
    open: (name) => current.open(name),
    text: (text) => current.add(text),
    close(name) {
      current.close(name);
      if (name === 'si') strings.add(current.take());
    },
  });
  for await (const _ of steps);
  return strings;
}

async function readStyles(parts: OfficePackage, part: string): Promise<NumberStyle[]> {
  const styleOfFormat = new Map<number, NumberStyle>();
  const styles: NumberStyle[] = [];
  // Other lists in this part have elements of the same names, which cells do not refer to.
  let list = '';
  const lists = ['numFmts', 'cellXfs', 'cellStyleXfs', 'dxfs'];
  for (const { name, attributes } of await parts.elements(part, [...lists, 'numFmt', 'xf'])) {
    const id = Number(attributes.numFmtId ?? 0);
    if (lists.includes(name)) list = name;
    else if (list === 'numFmts') styleOfFormat.set(id, styleOf(id, attributes.formatCode));
    else if (list === 'cellXfs') styles.push(styleOfFormat.get(id) ?? styleOf(id, undefined));
  }
  return styles;
}

/** It is `r:id`, under whatever prefix the file has chosen. */
const relationshipIn = (attributes: Attributes): string | undefined =>
  Object.entries(attributes).find(([name]) => name.endsWith(':id'))?.[1];

export async function openWorkbook(parts: OfficePackage): Promise<Workbook> {
  const main = await parts.mainPart();
  if (main === undefined) {
    const remedy = 'If it is an archive of data files, name it by a path that ends in .zip.';
    throw new BagwiseError('bad-input', `this is a zip file, but not an .xlsx workbook. ${remedy}`);
  }
  const relationships = await parts.relationshipsOf(main);
  const byId = new Map(relationships.map((relationship) => [relationship.id, relationship]));
  const elements = await parts.elements(main, ['sheet', 'workbookPr']);
  const sheets = elements
    .filter(({ name }) => name === 'sheet')
    .map(({ attributes }): Sheet => {
      const { name, state = 'visible' } = attributes;
      const related = byId.get(relationshipIn(attributes) ?? '');
      const isHidden = state !== 'visible';
      if (!name || (related === undefined && !isHidden)) throw new Error('a sheet is missing');
      return { name: unescaped(name), isHidden, part: related?.type === 'worksheet' ? related.target : undefined };
    });
  if (sheets.length === 0) throw new Error('it lists no sheets');
  const [strings, styles] = ['sharedStrings', 'styles'].map(
    (wanted) => relationships.find(({ type, target }) => type === wanted && parts.has(target))?.target,
  );
  return {
    parts,
    sheets,
    strings: strings === undefined ? new SharedStrings(0) : await readStrings(parts, strings),
    styles: styles === undefined ? [] : await readStyles(parts, styles),
    countsFrom1904: elements.some(({ attributes }) => /^(1|true)$/.test(attributes.date1904 ?? '')),
  };
}

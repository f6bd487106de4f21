import { type Controls, inform } from '../../base/controls.js';
import type { Row } from '../../base/documents.js';
import { BagwiseError, locate } from '../../base/errors.js';
import { listed, quoted } from '../../base/phrases.js';
import { option } from '../../base/remedies.js';
import type { ColumnChoices } from '../../base/source.js';
import { NAMES, plainName, TITLES } from '../detect/column-names.js';
import type { ColumnRequest } from '../detect/columns.js';
import { EXTRA_ENTITY_ROUNDS } from '../document-limits.js';
import { plainLabels } from '../labels/forms.js';
import { decodeEntities } from './entities.js';
import { findRecords, holdsRecordLike } from './find-records.js';
import { hasOwnText, isElement, treeOf, type XmlElement, type XmlRecord, xmlRecords } from './records.js';

type Choices = Pick<ColumnRequest, 'given' | 'remembered'>;

const [ID_NAMES, LABEL_NAMES, TEXT_NAMES] = [NAMES.id, NAMES.label, NAMES.text].map((tiers) => tiers.flat());

/** All the text inside an element, with tags as spaces. */
function textOf({ content }: XmlElement): string {
  return content.map((node) => (isElement(node) ? ` ${textOf(node)} ` : node)).join('');
}

/** A record's attributes and child elements. One that is repeated, or that wraps a list, has several values. */
function columnsOf(record: XmlElement): Map<string, string[]> {
  const columns = new Map(Object.entries(record.attributes).map(([name, value]) => [name, [value]]));
  for (const child of record.content.filter(isElement)) {
    const values = columns.get(child.name) ?? [];
    const isList = child.content.some(isElement) && !hasOwnText(child);
    for (const item of isList ? child.content.filter(isElement) : [child]) values.push(textOf(item).trim());
    columns.set(child.name, values);
  }
  return columns;
}

/** Removes the first of the `wanted` columns that is there, in any letter case and namespace, and gives its values. */
function take(columns: Map<string, string[]>, wanted: readonly string[]): string[] | undefined {
  const names = new Map([...columns.keys()].map((name) => [plainName(name.replace(/^.*:/, '')), name]));
  const name = names.get(wanted.find((candidate) => names.has(candidate)) ?? '');
  if (name === undefined) return undefined;
  const values = columns.get(name);
  columns.delete(name);
  return values;
}

/** The Amazon review files were escaped again by each program that they went through, and then wrapped. */
function amazonText(record: XmlRecord): string {
  let text = textOf(record);
  for (let round = 0; round < EXTRA_ENTITY_ROUNDS; round++) text = decodeEntities(text);
  return text.replace(/\s+/g, ' ').trim();
}

/** The columns that the user named. The first record must have them. */
function chosen(columns: Map<string, string[]>, wanted: readonly string[], isFirst: boolean): string[] | undefined {
  const names = listed([...columns.keys()]);
  const found = wanted.map((name) => take(columns, [plainName(name)]));
  if (found.some((values) => values !== undefined)) return found.flatMap((values) => values ?? []);
  if (!isFirst) return undefined;
  throw new BagwiseError('bad-input', `there is no attribute or child ${listed(wanted)} here. Choose among ${names}.`);
}

/** The user's columns, else those that a model remembers, where the first record has them. */
function choicesFor(first: XmlRecord, { given, remembered = {} }: Choices): ColumnChoices {
  const ifPresent = <Names extends string | readonly string[]>(names: Names | undefined): Names | undefined =>
    [names ?? []].flat().every((name) => take(columnsOf(first), [plainName(name)])) ? names : undefined;
  return {
    textColumn: given.textColumn ?? ifPresent(remembered.textColumn),
    labelColumn: given.labelColumn ?? ifPresent(remembered.labelColumn),
    idColumn: given.idColumn ?? ifPresent(remembered.idColumn),
    labelSeparator: given.labelSeparator ?? remembered.labelSeparator,
  };
}

function toRow(record: XmlRecord, file: string, number: number, choices: ColumnChoices): Row {
  const { textColumn, labelColumn, idColumn, labelSeparator } = choices;
  const columns = columnsOf(record);
  const named = textColumn && (chosen(columns, textColumn, number === 1) ?? []);
  const [id = String(number)] = (idColumn ? chosen(columns, [idColumn], number === 1) : take(columns, ID_NAMES)) ?? [];
  const given = labelColumn ? chosen(columns, [labelColumn], number === 1) : take(columns, LABEL_NAMES);
  const { labels, empty } = plainLabels(given?.length === 1 ? given[0] : given, labelSeparator);
  const place = { file, line: record.line, ...(empty && { empty }) };
  if (record.root === 'RDF' && record.name === 'Text') return { id, text: amazonText(record), labels, ...place };

  const title = named ? undefined : take(columns, TITLES);
  let body: string[] | undefined;
  if (named !== undefined) body = named;
  else if (hasOwnText(record)) {
    // Markup inside the text is part of it, but a label or title that stands beside the text is not.
    const content = record.content.filter((node) => !isElement(node) || columns.has(node.name));
    body = [textOf({ ...record, content }).trim()];
  } else body = take(columns, TEXT_NAMES);
  const isEmpty = columns.size === 0 || (number > 1 && !record.content.some(isElement));
  if (title === undefined && body === undefined && !isEmpty) {
    const problem = `<${record.name}> has no text: it holds ${listed([...columns.keys()])}.`;
    throw new BagwiseError('bad-input', `${problem} Choose with ${option('textColumn')}.`);
  }
  const text = [title ?? [], body ?? []].flat().filter(Boolean).join('\n');
  const fields = Object.fromEntries([...columns].map(([name, values]) => [name, values.join('\n')]));
  return { id, text, labels, ...(columns.size > 0 && { fields }), ...place };
}

const HEAD_CHARACTERS = 2 ** 20;

/** The start of a text, and then the whole text again. */
async function withHead(text: AsyncIterable<string>): Promise<[head: string, whole: AsyncIterable<string>]> {
  const pieces = text[Symbol.asyncIterator]();
  let head = '';
  for (let next = await pieces.next(); !next.done; next = await pieces.next()) {
    head += next.value;
    if (head.length >= HEAD_CHARACTERS) break;
  }
  async function* whole(): AsyncIterable<string> {
    yield head;
    yield* { [Symbol.asyncIterator]: () => pieces };
  }
  return [head, whole()];
}

/** XML in which elements of one name are the records, whose text and label are attributes, children or their own text. */
export async function* readXml(
  text: AsyncIterable<string>,
  file: string,
  request: Choices = { given: {} },
  controls: Controls = {},
): AsyncIterable<Row[]> {
  const [head, whole] = await withHead(text);
  const textNames = request.given.textColumn?.map(plainName) ?? [...TEXT_NAMES, ...TITLES];
  const hasText = (element: XmlElement): boolean =>
    (request.given.textColumn === undefined && hasOwnText(element)) ||
    take(columnsOf(element), textNames) !== undefined;
  const { wrappers, model } = findRecords(treeOf(head), hasText);
  const leftOut = new Set<string>();
  let choices: ColumnChoices | undefined;
  let count = 0;

  function rowOf(record: XmlRecord): Row | [] {
    if (model === undefined || (!record.isBeside && record.name === model.name)) {
      choices ??= choicesFor(record, request);
      return toRow(record, file, ++count, choices);
    }
    const repeats = leftOut.has(record.name) && record.content.some(isElement);
    const isLabelled = take(columnsOf(record), LABEL_NAMES) !== undefined;
    if (((repeats || isLabelled) && hasText(record)) || holdsRecordLike(record, model)) {
      const problem = `<${record.name}> stands beside the records, which are <${model.name}>, and may hold data too.`;
      throw new BagwiseError('bad-input', `${problem} Remove one kind, or convert the file to CSV.`);
    }
    if (leftOut.size < 100) leftOut.add(record.name);
    return [];
  }

  for await (const records of xmlRecords(whole, file, wrappers)) {
    yield records.flatMap((record) => {
      try {
        return rowOf(record);
      } catch (error) {
        throw locate(error, { file, line: record.line });
      }
    });
  }
  if (model === undefined || (wrappers.length === 0 && leftOut.size === 0)) return;
  const others = leftOut.size === 0 ? '' : `; left out ${listed([...leftOut])}`;
  inform(controls, `${file}: the records are ${quoted([...wrappers, model.name].join('/'))}${others}`);
}

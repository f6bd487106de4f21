// Where the rows of a JSON or YAML file are, if it is not simply an array of objects.

import { BagwiseError, locate } from '../../base/errors.js';
import { pastLimit } from '../../base/limits.js';
import { listed, quoted, reasonOf } from '../../base/phrases.js';
import { option } from '../../base/remedies.js';
import { roleOf } from '../detect/column-names.js';
import type { ReadSettings } from '../options.js';
import { BLOCK_BYTES } from '../pipeline/blocks.js';
import { splitJsonArray } from './array.js';
import { findExporter } from './exports.js';
import { intentRows, rowsOfIntent, rowsOfIntents } from './intents.js';
import { isObject, type JsonObject, membersOf, parseWithinLimit, textIn } from './members.js';
import { YAML_LIMIT, yamlAsJson } from './yaml.js';

interface JsonRecord {
  readonly json: string;
  readonly line: number;
}

type Choices = Partial<Pick<ReadSettings, 'split' | 'textColumn'>>;

/** The source text of an array of rows, which keeps every digit of theirs, or rows that had to be put together. */
type Rows = string | JsonObject[];

const AS_LINES = 'Save the rows as JSON Lines or CSV, which are read as a stream.';
const OBJECT_LIMIT = { most: 2 ** 26, what: 'characters in a JSON object that holds all the rows', remedy: AS_LINES };

const SPLIT_NAME = /(^|[_\- ])(train(ing)?|test(ing)?|dev|val|valid(ation)?|eval)($|[_\-\d ])/i;
const ROW_KEYS = ['data', 'rows', 'records', 'items', 'examples', 'utterances', 'common_examples', 'rasa_nlu_data'];

const isScalar = (value: unknown): boolean => typeof value !== 'object' || value === null;
const isListOfRows = (value: unknown): boolean => Array.isArray(value) && value.length > 0 && !value.some(isScalar);

/** The rows of a table that is kept as one list, or one map from row numbers, for each column. */
function transposed(object: JsonObject): JsonObject[] {
  const columns = Object.entries(object) as [string, JsonObject][];
  return Object.keys(columns[0][1]).map((row) =>
    Object.fromEntries(columns.map(([name, cells]) => [name, cells[row]])),
  );
}

function isTableOfColumns(object: JsonObject, { textColumn }: Choices): boolean {
  const columns = Object.values(object);
  if (columns.length === 0 || columns.some(isScalar)) return false;
  const cells = columns.map((column) => Object.values(column as object));
  if (cells.some(({ length }) => length !== cells[0].length)) return false;
  const roles = Object.keys(object).map((name) =>
    name === 'text' || textColumn?.includes(name) ? 'sure' : roleOf(name),
  );
  // Intents may be called "question" or "feedback", but their examples do not repeat as labels do.
  const hasLabels = cells.some((column) => column.every(isScalar) && 2 * new Set(column).size <= column.length);
  const areLists = columns.every(Array.isArray);
  // By default, pandas writes each column as a map from row numbers.
  const isNumbered = (value: object): boolean => Object.keys(value).every((key) => /^\d+$/.test(key));
  const areNumbered = columns.every((column) => isObject(column) && isNumbered(column)) && !isNumbered(object);
  return (
    (areNumbered && cells[0].length > 0) ||
    roles.includes('sure') ||
    (roles.includes('text') && roles.includes('label')) ||
    (areLists && hasLabels)
  );
}

function askForPart(names: readonly string[], problem: string): BagwiseError {
  const remedy = `Choose with ${option('split')}, as in ${option('split', names.find((name) => /^train/i.test(name)) ?? names[0])}.`;
  return new BagwiseError('bad-input', `${problem} ${listed(names)}. ${remedy}`);
}

/** The rows of an object whose members are all of one kind: columns, lists of examples, or rows under their ids. */
function rowsOfMap(object: JsonObject, choices: Choices): JsonObject[] | undefined {
  if (isTableOfColumns(object, choices)) return transposed(object);
  const entries = Object.entries(object);
  const isExamples = (value: unknown): value is string[] =>
    Array.isArray(value) && value.every((item) => typeof item === 'string');
  if (entries.length === 0) return undefined;
  if (entries.every(([, value]) => isExamples(value)))
    return entries.flatMap(([name, texts]) => intentRows(name, texts as string[]));
  const isRow = (value: unknown): boolean =>
    isObject(value) && Object.values(value).some((cell) => typeof cell === 'string');
  const areRows = entries.length > 1 && entries.every(([, value]) => isRow(value));
  return (
    rowsOfIntents(object, false) ?? (areRows ? entries.map(([id, row]) => ({ id, ...(row as object) })) : undefined)
  );
}

/** The rows that an object holds, or nothing if it is a row itself. */
function rowsOfObject(object: JsonObject, source: string, choices: Choices): Rows | undefined {
  const inside = (key: string, split?: string): Rows | undefined => {
    const [value, json] = [object[key], membersOf(source).get(key) as string];
    return isObject(value) ? rowsOfObject(value, json, { ...choices, split }) : json;
  };
  const parts = Object.keys(object).filter((key) => !isScalar(object[key]));
  const splits = parts.filter((key) => SPLIT_NAME.test(key));
  if (choices.split !== undefined) {
    if (parts.includes(choices.split)) return inside(choices.split);
    if (parts.length === 1 && isObject(object[parts[0]]) && splits.length === 0) return inside(parts[0], choices.split);
    throw askForPart(parts, `there is no part ${quoted(choices.split)}. The parts are`);
  }
  const holdsString = (key: string): boolean => typeof object[key] === 'string';
  if (['text', ...(choices.textColumn ?? [])].some(holdsString) || findExporter([object])) return undefined;
  // "train" may be an intent beside "bus" and "taxi".
  const areSplits = splits.some((key) => isListOfRows(object[key]))
    ? splits.length > 1
    : splits.length > 1 && splits.length === parts.length;
  if (areSplits) throw askForPart(splits, 'the rows are in several parts:');

  const intents =
    rowsOfIntents(object.intents ?? object.nlu, true) ??
    (isObject(object.intents) ? rowsOfMap(object.intents, {}) : undefined);
  if (intents !== undefined) return intents;
  const { columns, data } = object;
  if (Array.isArray(columns) && columns.every(isScalar) && Array.isArray(data) && data.every(Array.isArray)) {
    return data.map((cells) => Object.fromEntries(columns.map((name, at) => [name, cells[at]])));
  }
  const usual = ROW_KEYS.filter((key) => parts.includes(key) && (isListOfRows(object[key]) || isObject(object[key])));
  if (usual.length === 1) return inside(usual[0]);
  if (Object.keys(object).some((key) => holdsString(key) && ['text', 'title'].includes(roleOf(key) ?? '')))
    return undefined;
  const ofMap = rowsOfMap(object, choices);
  if (ofMap !== undefined) return ofMap;
  const lists = parts.filter((key) => isListOfRows(object[key]) && roleOf(key) !== 'label');
  if (lists.length > 1) throw askForPart(lists, 'the rows could be in any of');
  return lists.length === 1
    ? inside(lists[0])
    : parts.length === 1 && isObject(object[parts[0]])
      ? inside(parts[0])
      : undefined;
}

/** In the training files of spaCy 2, each paragraph of a document is a text. */
function spacyParagraphs(value: unknown): JsonObject[] | undefined {
  if (!isObject(value) || !Array.isArray(value.paragraphs)) return undefined;
  const { paragraphs } = value;
  const areLabelled = paragraphs.every((paragraph) => isObject(paragraph) && 'raw' in paragraph && 'cats' in paragraph);
  return areLabelled ? paragraphs.map(({ raw, cats }) => ({ text: raw, labels: cats })) : undefined;
}

/** How to make rows of an array's elements. Its first element shows whether they are intents, lists of cells or rows. */
export function elementReader(first: string, { textColumn }: Choices): (json: string) => string[] {
  const parsed = (json: string): unknown => {
    try {
      return JSON.parse(json);
    } catch {
      return undefined;
    }
  };
  const opening = parsed(first);
  const rowsInside = (value: unknown): JsonObject[] | undefined => rowsOfIntent(value, false) ?? spacyParagraphs(value);
  if (textColumn === undefined && rowsInside(opening) !== undefined) {
    return (json) => rowsInside(parsed(json))?.map((row) => JSON.stringify(row)) ?? [json];
  }
  if (!Array.isArray(opening)) return (json) => [json];
  const names = opening.filter((cell) => typeof cell === 'string' && roleOf(cell)).length > 1 ? opening : undefined;
  return (json) => {
    const cells = parsed(json);
    if (!Array.isArray(cells)) return [json];
    // spaCy pairs a text with an object that holds its labels.
    const members = cells.flatMap((cell, at) =>
      isObject(cell) ? Object.entries(cell) : [[textIn(names?.[at] ?? `column${at + 1}`), cell]],
    );
    return names !== undefined && json === first ? [] : [JSON.stringify(Object.fromEntries(members))];
  };
}

async function* recordsOfArray(
  text: AsyncIterable<string> | Iterable<string>,
  file: string,
  choices: Choices,
): AsyncIterable<JsonRecord[]> {
  let rowsOf: ((json: string) => string[]) | undefined;
  for await (const elements of splitJsonArray(text, file)) {
    const reader = rowsOf ?? elementReader(elements[0].json, choices);
    rowsOf = reader;
    yield elements.flatMap(({ json, line }) => reader(json).map((row) => ({ json: row, line })));
  }
}

function* piecesOf(text: string): Iterable<string> {
  for (let at = 0; at < text.length; at += BLOCK_BYTES) yield text.slice(at, at + BLOCK_BYTES);
}

/** Rows that have no line of their own are numbered from 1. */
async function* numbered(rows: Rows, file: string, choices: Choices): AsyncIterable<JsonRecord[]> {
  let line = 0;
  if (typeof rows !== 'string') return yield rows.map((row) => ({ json: JSON.stringify(row), line: ++line }));
  for await (const records of recordsOfArray(piecesOf(rows), file, choices))
    yield records.map(({ json }) => ({ json, line: ++line }));
}

/** The records that one JSON object holds, or nothing if it is a record itself. */
function recordsInObject(json: string, file: string, choices: Choices): AsyncIterable<JsonRecord[]> | undefined {
  try {
    const rows = rowsOfObject(parseWithinLimit(json) as JsonObject, json, choices);
    return rows === undefined ? undefined : numbered(rows, file, choices);
  } catch (error) {
    if (!(error instanceof SyntaxError)) throw locate(error, { file });
    const remedy = `Correct it or, for one record a line, pass ${option('format', 'jsonl')}.`;
    throw new BagwiseError('bad-input', `this is not one valid JSON object (${reasonOf(error)}). ${remedy}`, { file });
  }
}

async function whole(text: AsyncIterable<string>, limit: typeof OBJECT_LIMIT, file: string): Promise<string> {
  let all = '';
  for await (const chunk of text) {
    all += chunk;
    if (all.length > limit.most) throw locate(pastLimit(limit), { file });
  }
  return all;
}

/** The records of a JSON file or, with `allowsYaml`, of a YAML file. An array is read as a stream. */
export async function* jsonRecords(
  chunks: AsyncIterable<string>,
  file: string,
  choices: Choices,
  allowsYaml: boolean,
): AsyncIterable<JsonRecord[]> {
  const rest = chunks[Symbol.asyncIterator]();
  let start = '';
  let opening: string | undefined;
  while (opening === undefined && start.length < OBJECT_LIMIT.most) {
    const next = await rest.next();
    if (next.done) break;
    start += next.value;
    opening = /\S/.exec(next.value)?.[0];
  }
  async function* text(): AsyncIterable<string> {
    yield start;
    yield* { [Symbol.asyncIterator]: () => rest };
  }
  const isYaml = allowsYaml && opening !== '{' && opening !== '[';
  if (!isYaml && opening !== '{') {
    if (choices.split === undefined) return yield* recordsOfArray(text(), file, choices);
    throw new BagwiseError('bad-option', `this has no parts to choose from. Leave ${option('split')} out.`, { file });
  }
  const json = isYaml
    ? await yamlAsJson(await whole(text(), YAML_LIMIT, file), file)
    : await whole(text(), OBJECT_LIMIT, file);
  const records = json.startsWith('[') ? numbered(json, file, choices) : recordsInObject(json, file, choices);
  if (records !== undefined) return yield* records;
  if (!allowsYaml) return yield [{ json: json.replace(/[\r\n]+/g, ' ').trim(), line: 1 }];
  const problem = 'no intent here has a list of examples. Name the file that holds them, such as the nlu.yml of Rasa.';
  throw new BagwiseError('bad-input', problem, { file });
}

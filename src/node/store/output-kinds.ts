// How each kind of output is recognised, so that a command can replace its own earlier file and no other.
import { closeSync, openSync, readSync } from 'node:fs';
import { constants, gunzipSync } from 'node:zlib';
import { printableJson } from '../../base/printable.js';

export interface OutputKind {
  /** Completes "this file is not …". */
  readonly name: string;
  /** `head` is the start of the file, unpacked, with at least its whole first line. */
  recognises(head: Buffer): boolean;
  /** People's own data can have the very same form, so the form does not show that a file is an earlier output. */
  readonly isLikeData?: boolean;
}

/** A first line is usually short, but may hold a whole document. */
const HEAD_SIZES = [1 << 16, 1 << 21, 1 << 27];

const isGzip = (bytes: Buffer): boolean => bytes[0] === 0x1f && bytes[1] === 0x8b;

function unpacked(bytes: Buffer): Buffer {
  try {
    return isGzip(bytes) ? gunzipSync(bytes, { finishFlush: constants.Z_SYNC_FLUSH, maxOutputLength: 1 << 28 }) : bytes;
  } catch {
    return bytes;
  }
}

/** Whether the file is empty or of this kind. */
export function isReplaceable(path: string, kind: OutputKind): boolean {
  const file = openSync(path, 'r');
  try {
    for (const size of HEAD_SIZES) {
      const buffer = Buffer.allocUnsafe(size);
      const length = readSync(file, buffer, 0, size, 0);
      const head = unpacked(buffer.subarray(0, length));
      if (length < size || head.includes('\n')) return head.length === 0 || kind.recognises(head);
    }
    return false;
  } finally {
    closeSync(file);
  }
}

/** The whole lines of a head. The last piece may have been cut short. */
const linesOf = (head: Buffer): string[] => head.toString().split('\n').slice(0, -1);

function objectIn(line = ''): Record<string, unknown> | undefined {
  try {
    return line.startsWith('{') ? JSON.parse(line) : undefined;
  } catch {
    return undefined;
  }
}

/** The keys of the first line of JSON, or else the cells of a table's header, which any punctuation may separate. */
function columnsOf(head: Buffer): string[] {
  const object = objectIn(linesOf(head)[0]);
  if (object !== undefined) return Object.keys(object);
  const header = /^(?:[^"\n]+|"[^"]*")*/.exec(head.toString())?.[0] ?? '';
  return header.split(/[!-/:-@[-^`{-~\t\r]/);
}

/** CSV, TSV or JSON Lines with all of these columns. A column's name may have a prefix. */
export function rowsWith(name: string, wanted: readonly string[]): OutputKind {
  return {
    name,
    recognises(head) {
      const columns = columnsOf(head);
      return wanted.every((ending) => columns.some((column) => column.endsWith(ending)));
    },
  };
}

/** A file that starts with these bytes, each written as one character. */
export function startingWith(name: string, magic: string): OutputKind {
  return { name, recognises: (head) => head.toString('latin1', 0, magic.length) === magic };
}

export const MODEL_FILE: OutputKind = startingWith('a model', '\x89BAGWISE');

export const REPORT_FILE: OutputKind = {
  name: 'a report',
  recognises: (head) => /^<!doctype html>.*?<title>[^<]* · bagwise \w+<\/title>/s.test(head.toString()),
};

export const ANSWERS_FILE: OutputKind = rowsWith('a file of predictions', ['predicted', 'best', 'confidence']);

/** What `predict --to labels` writes has no header, so it is known by the model's labels. */
export function labelsFile(labels: readonly string[]): OutputKind {
  const known = new Set(['', ...labels]);
  return {
    name: ANSWERS_FILE.name,
    isLikeData: true,
    recognises: (head) =>
      ANSWERS_FILE.recognises(head) || (head.includes('\n') && linesOf(head).every((line) => known.has(line))),
  };
}

export const AUDIT_FILE: OutputKind = {
  name: 'the sheet of an audit',
  recognises: (head) => /^\ufeff?id,labels?,suggested(Labels)?,confidence,text\b/.test(columnsOf(head).join()),
};

/** Data files resemble these, so the keys, their order and the spacing must all be those that `convert` writes. */
function isConverted(line: string): boolean {
  const record = objectIn(line);
  if (typeof record?.id !== 'string' || typeof record.text !== 'string') return false;
  return (
    /^id,text(,labels?)?(,unjudged)?(,fields)?$/.test(Object.keys(record).join()) && line === printableJson(record)
  );
}

export const CONVERTED_FILE: OutputKind = {
  name: 'an untouched output of convert',
  isLikeData: true,
  recognises: (head) => head.includes('\n') && linesOf(head).every(isConverted),
};

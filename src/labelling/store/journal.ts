import { randomUUID } from 'node:crypto';
import { type FileHandle, open, readFile, stat } from 'node:fs/promises';
import { BagwiseError } from '../../base/errors.js';
import { writeAtomically } from '../../node/store/atomic-write.js';
import { statOrNothing } from '../../node/store/output-path.js';
import { systemError } from '../../node/system-error.js';
import type { Action, EstimatePoint } from '../protocol.js';

export type JournalEntry =
  | Action
  /** Labels that came from the data or from the command line, which cannot be undone. */
  | { readonly type: 'labels'; readonly labels: readonly string[] }
  | ({ readonly type: 'estimate' } & EstimatePoint)
  /** The SHA-256 of a table that was written. */
  | { readonly type: 'table'; readonly digest: string };

const KIND = 'bagwise journal';
const VERSION = 1;
const LINE_FEED = 0x0a;

/** Whether a line holds what its type needs. A line of an unknown type is damaged. */
const IS_WHOLE: Record<JournalEntry['type'], (line: Record<string, unknown>) => boolean> = {
  answer: ({ row, labels, origin }) => isText(row) && isText(origin) && (labels === null || isTextList(labels)),
  add: ({ label }) => isText(label),
  rename: ({ from, to }) => isText(from) && isText(to),
  undo: ({ entry }) => Number.isInteger(entry),
  labels: ({ labels }) => isTextList(labels),
  estimate: ({ labelled, interval }) => Number.isInteger(labelled) && Array.isArray(interval),
  table: ({ digest }) => isText(digest),
};

const isText = (value: unknown): boolean => typeof value === 'string';
const isTextList = (value: unknown): boolean => Array.isArray(value) && value.every(isText);

function objectIn(line: string = ''): Record<string, unknown> {
  try {
    return JSON.parse(line) ?? {};
  } catch {
    return {};
  }
}

function parse(lines: readonly string[], file: string): { id: string; entries: JournalEntry[] } {
  const { kind, version, id } = objectIn(lines[0]);
  if (kind !== KIND || version !== VERSION || typeof id !== 'string') {
    const problem =
      kind === KIND && version !== VERSION
        ? 'a later bagwise wrote this journal. Upgrade'
        : 'this is no journal. Move it away';
    throw new BagwiseError('bad-input', `${problem}, or choose another output.`, { file });
  }
  const entries = lines.slice(1).map((line, at) => {
    const entry = objectIn(line);
    const type = entry.type as JournalEntry['type'];
    if (isText(type) && Object.hasOwn(IS_WHOLE, type) && IS_WHOLE[type](entry)) return entry as JournalEntry;
    const remedy = 'Repair it, or replace it by {"type":"labels","labels":[]} to go on without it.';
    throw new BagwiseError('bad-input', `this line of the journal is damaged. ${remedy}`, { file, line: at + 2 });
  });
  return { id, entries };
}

/**
 * Everything that the user has done, as a file of JSON lines that only grows. An entry counts once its line feed is on
 * the disk, so a line that a crash or a full disk cut short is ignored, and the next entry takes its place.
 */
export class Journal {
  #writing: Promise<unknown> = Promise.resolve();

  private constructor(
    readonly path: string,
    private readonly file: FileHandle,
    /** The bytes of the whole lines. */
    private length: number,
    /** Whether part of a line may follow them. */
    private isTorn: boolean,
    readonly id: string,
    readonly entries: JournalEntry[],
  ) {}

  /** Opens the journal at `path`, or starts one with this `mode`. The caller holds the lock. */
  static async open(path: string, mode?: number): Promise<Journal> {
    if (statOrNothing(path) === undefined) {
      const header = JSON.stringify({ kind: KIND, version: VERSION, id: randomUUID() });
      await writeAtomically(path, (append) => append(`${header}\n`), mode);
    }
    try {
      const bytes = await readFile(path);
      const length = bytes.lastIndexOf(LINE_FEED) + 1;
      const { id, entries } = parse(bytes.toString('utf8', 0, length).split('\n').slice(0, -1), path);
      return new Journal(path, await open(path, 'a'), length, length < bytes.length, id, entries);
    } catch (error) {
      throw systemError(error, path);
    }
  }

  /** Resolves to the entry's position once it is on the disk. If it rejects, the entry does not count. */
  append(entry: JournalEntry): Promise<number> {
    const written = this.#writing.then(() => this.#write(entry));
    this.#writing = written.catch(() => {});
    return written;
  }

  async close(): Promise<void> {
    await this.#writing;
    await this.file.close();
  }

  async #write(entry: JournalEntry): Promise<number> {
    const line = Buffer.from(`${JSON.stringify(entry)}\n`);
    try {
      const [own, named] = await Promise.all([this.file.stat(), stat(this.path).catch(() => undefined)]);
      // Writing to a file that has been deleted succeeds, and is lost.
      if (own.ino !== named?.ino || own.size < this.length || (own.size > this.length && !this.isTorn)) {
        const problem = 'another program moved, deleted or changed the journal. Start the app again.';
        throw new BagwiseError('system', problem, { file: this.path });
      }
      if (this.isTorn) await this.file.truncate(this.length);
      this.isTorn = true;
      await this.file.appendFile(line);
      await this.file.datasync();
      this.isTorn = false;
    } catch (error) {
      throw systemError(error, this.path);
    }
    this.length += line.length;
    return this.entries.push(entry) - 1;
  }
}

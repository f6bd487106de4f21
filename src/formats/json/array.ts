import { BagwiseError, locate } from '../../base/errors.js';
import { pastLimit } from '../../base/limits.js';
import { option } from '../../base/remedies.js';
import { DOCUMENT_LIMITS } from '../document-limits.js';
import { NESTING_LIMIT } from './members.js';

interface Element {
  readonly json: string;
  readonly line: number;
}

/** The next character that matters, inside a string and outside one. */
const IN_STRING = /["\\\r\n]/g;
const IN_ELEMENT = /["[\]{},\n]/g;
const BETWEEN_ELEMENTS = /[^ \t\r]/g;

/** Finds where elements end, by strings and brackets alone. Whether each is valid JSON is left to its parser. */
class ArraySplitter {
  private state: 'start' | 'first' | 'next' | 'element' | 'string' | 'escape' | 'end' = 'start';
  private depth = 0;
  private line = 1;
  private elementLine = 1;
  /** The part of the open element that came in earlier chunks. */
  private head = '';

  constructor(private readonly file: string) {}

  private fail(problem: string, line: number = this.line): never {
    throw new BagwiseError('bad-input', problem, { file: this.file, line });
  }

  private get isInElement(): boolean {
    return this.state === 'element' || this.state === 'string' || this.state === 'escape';
  }

  /** Takes a character outside the elements, and says whether it starts one. */
  private startsElement(character: string): boolean {
    if (this.state === 'end') {
      this.fail(`there is more after the array has closed. For one record a line, pass ${option('format', 'jsonl')}.`);
    } else if (this.state === 'start') {
      const remedy = `Name the file's real format with ${option('format')}.`;
      if (character !== '[') this.fail(`expected a JSON array or object. ${remedy}`);
      this.state = 'first';
    } else if (character === ']' && this.state === 'first') this.state = 'end';
    else if (character === ']' || character === ',') this.fail('a comma has no record after it. Remove it.');
    else this.state = 'element';
    return this.state === 'element';
  }

  /** Takes a quote, bracket or comma inside an element, and says whether the element ended before it. */
  private endsElement(character: string): boolean {
    if (character === '"') this.state = 'string';
    else if (character === '[' || character === '{') {
      if (++this.depth > NESTING_LIMIT.most)
        throw locate(pastLimit(NESTING_LIMIT), { file: this.file, line: this.line });
    } else if (this.depth > 0) this.depth -= character === ',' ? 0 : 1;
    else if (character === '}') this.fail('this } closes nothing. Remove it, or add the { that is missing.');
    else this.state = character === ',' ? 'next' : 'end';
    return !this.isInElement;
  }

  write(chunk: string): Element[] {
    const elements: Element[] = [];
    let start = 0;
    for (let at = 0; at < chunk.length; at++) {
      if (this.state !== 'escape') {
        const pattern = this.state === 'string' ? IN_STRING : this.state === 'element' ? IN_ELEMENT : BETWEEN_ELEMENTS;
        pattern.lastIndex = at;
        if (!pattern.test(chunk)) break;
        at = pattern.lastIndex - 1;
      }
      const character = chunk[at];
      if (this.state === 'string' || this.state === 'escape') {
        if (character === '\n' || character === '\r')
          this.fail('a string does not close on this line. Close it, or write the break as \\n.');
        this.state = this.state === 'escape' ? 'string' : character === '"' ? 'element' : 'escape';
      } else if (character === '\n') this.line++;
      else if (this.state === 'element') {
        if (!this.endsElement(character)) continue;
        this.checkLength(this.head.length + at - start);
        const json = (this.head + chunk.slice(start, at)).replace(/[\r\n]+/g, ' ').trimEnd();
        elements.push({ json, line: this.elementLine });
        this.head = '';
      } else if (this.startsElement(character)) {
        this.elementLine = this.line;
        // The character is read again, as the element's first.
        start = at--;
      }
    }
    if (this.isInElement) this.head += chunk.slice(start);
    this.checkLength(this.head.length);
    return elements;
  }

  private checkLength(length: number): void {
    if (length <= DOCUMENT_LIMITS.record.most) return;
    throw locate(pastLimit(DOCUMENT_LIMITS.record), { file: this.file, line: this.elementLine });
  }

  end(): void {
    if (this.state === 'start' || this.state === 'end') return;
    const line = this.isInElement ? this.elementLine : this.line;
    this.fail('the array never closes. Check that the file is whole, and that the brackets from here on match.', line);
  }
}

/** The source text of each element of a JSON array, put on one line, with the line where it starts. */
export async function* splitJsonArray(
  text: AsyncIterable<string> | Iterable<string>,
  file: string,
): AsyncIterable<Element[]> {
  const splitter = new ArraySplitter(file);
  for await (const chunk of text) {
    const elements = splitter.write(chunk);
    if (elements.length > 0) yield elements;
  }
  splitter.end();
}

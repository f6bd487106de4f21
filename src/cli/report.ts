import { resolve } from 'node:path';
import type { Controls } from '../base/controls.js';
import { BagwiseError } from '../base/errors.js';
import { type Declarations, type Kind, parseOptions } from '../base/options.js';
import { asFlag, worded } from '../base/remedies.js';
import { writeWhole } from '../node/store/model-files.js';
import { checkOutputPath } from '../node/store/output-path.js';
import type { ReportContent } from '../report/content.js';
import type { Flags } from './command.js';
import { terminalControls } from './print/terminal.js';

/** The ending also keeps `--report data.csv`, typed without the page's name, from replacing the data. */
const pagePath: Kind<string, string> = {
  expects: 'a path that ends in .html',
  parse: (given) => (/\.html?$/i.test(given) ? given : undefined),
};

export const REPORT_OPTION = {
  report: { kind: pagePath, argument: 'file.html', help: 'also write a page of results, with samples of the texts' },
} as const satisfies Declarations;

/** The `--report` of one run. Without the flag it does nothing. */
export class Reporter {
  /** The terminal's, which also keep each warning for the page. */
  readonly controls: Controls = {
    ...terminalControls,
    onNote: (note) => {
      if (note.level === 'warning') this.#warnings.push(worded(note.template, asFlag));
      terminalControls.onNote?.(note);
    },
  };
  readonly #warnings: string[] = [];
  readonly #path: string | undefined;
  readonly #data: readonly string[];

  /** `data` is what the user named. */
  constructor(flags: Flags, data: readonly string[]) {
    this.#path = parseOptions(REPORT_OPTION, flags).report;
    if (this.#path !== undefined && typeof flags.output === 'string' && resolve(flags.output) === resolve(this.#path)) {
      throw new BagwiseError('bad-option', `-o and --report both name ${this.#path}. Give each a path of its own.`);
    }
    this.#data = [...data, ...((flags.as as string[] | undefined) ?? [])];
  }

  get isWanted(): boolean {
    return this.#path !== undefined;
  }

  /** Refuses, before the work, a page that cannot be written or that would replace one of `paths`. */
  check(paths: readonly string[]): void {
    if (this.#path !== undefined) checkOutputPath(this.#path, paths);
  }

  async write(content: ReportContent): Promise<void> {
    if (this.#path === undefined) return;
    const { reportPage } = await import('../report/page.js');
    await writeWhole(this.#path, reportPage(content, { data: this.#data, warnings: this.#warnings }));
  }
}

import type { Controls } from '../base/controls.js';
import { type Declarations, type Kind, parseOptions } from '../base/options.js';
import { asFlag, worded } from '../base/remedies.js';
import type { OutputFile } from '../node/store/output-file.js';
import { REPORT_FILE } from '../node/store/output-kinds.js';
import type { ReportContent } from '../report/page.js';
import { TEXT_OPTIONS } from '../text/options.js';
import type { Flags } from './command.js';
import { FORCE_OPTION, outputFile } from './output.js';
import { terminalControls } from './print/terminal.js';

/** The ending also keeps `--report data.csv`, typed without the page's name, from replacing the data. */
const pagePath: Kind<string, string> = {
  expects: 'a path that ends in .html',
  parse: (given) => (/\.html?$/i.test(given) ? given : undefined),
};

export const REPORT_OPTION = {
  report: { kind: pagePath, argument: 'file.html', help: 'also write a page of results, with samples of the texts' },
  mask: TEXT_OPTIONS.mask,
  ...FORCE_OPTION,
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
  readonly #flags: Flags;
  #paths: readonly string[] = [];
  #file: OutputFile | undefined;

  /** `data` is what the user named. */
  constructor(flags: Flags, data: readonly string[]) {
    this.#path = parseOptions(REPORT_OPTION, flags).report;
    this.#flags = flags;
    this.#data = [...data, ...((flags.as as string[] | undefined) ?? [])];
  }

  get isWanted(): boolean {
    return this.#path !== undefined;
  }

  /** Must come before the work, with the run's input files. It refuses a page that may not be written. */
  check(paths: readonly string[]): void {
    this.#paths = paths;
    if (this.#path !== undefined) this.#file = outputFile(this.#path, REPORT_FILE, paths, this.#flags);
  }

  async write(content: ReportContent): Promise<void> {
    if (this.#file === undefined) return;
    const { reportPage } = await import('../report/page.js');
    const context = {
      data: this.#data,
      paths: this.#paths,
      warnings: this.#warnings,
      masks: this.#flags.mask !== false,
    };
    await this.#file.write(reportPage(content, context));
  }
}

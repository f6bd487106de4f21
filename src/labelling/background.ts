/** Work rests for this many times as long as it took, so that two hours of labelling do not drain a laptop. */
const REST_PER_WORK = 2;
const LONGEST_REST_MS = 10_000;

/** Work that is done again after changes, one run at a time. Changes during a run or a rest share the next run. */
export class Background {
  #running: Promise<void> = Promise.resolve();
  #timer: NodeJS.Timeout | undefined;
  #isBusy = false;
  #isStale = false;
  #isStopped = false;

  /** `work` reports its own failures, and never rejects. */
  constructor(
    private readonly work: () => Promise<void>,
    private readonly shortestRest: number,
  ) {}

  request(): void {
    this.#isStale = true;
    if (!this.#isBusy && !this.#isStopped) void this.#run();
  }

  /** Resolves when the work has caught up with every change so far, without resting. */
  async flush(): Promise<void> {
    await this.#running;
    if (this.#isStale) void this.#run();
    await this.#running;
  }

  stop(): void {
    this.#isStopped = true;
    clearTimeout(this.#timer);
  }

  #run(): Promise<void> {
    clearTimeout(this.#timer);
    this.#isBusy = true;
    this.#isStale = false;
    const start = performance.now();
    this.#running = this.work().then(() => {
      const rest = Math.min(LONGEST_REST_MS, Math.max(this.shortestRest, REST_PER_WORK * (performance.now() - start)));
      this.#timer = setTimeout(() => {
        this.#isBusy = false;
        if (this.#isStale) this.request();
      }, rest).unref();
    });
    return this.#running;
  }
}

const LONGEST_REST_MS = 10_000;

/** Work that is done again after changes, one run at a time. Changes during a run or a rest share the next run. */
export class Background {
  #running: Promise<void> = Promise.resolve();
  #timer: NodeJS.Timeout | undefined;
  #isBusy = false;
  #isStale = false;
  #isStopped = false;

  /** `work` reports its own failures, and never rejects. It then rests, so that two hours of labelling spare a laptop. */
  constructor(
    private readonly work: () => Promise<void>,
    private readonly rest: { readonly shortestMs: number; readonly timesTheWork: number },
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
      const { shortestMs, timesTheWork } = this.rest;
      const rest = Math.min(LONGEST_REST_MS, Math.max(shortestMs, timesTheWork * (performance.now() - start)));
      this.#timer = setTimeout(() => {
        this.#isBusy = false;
        if (this.#isStale) this.request();
      }, rest).unref();
    });
    return this.#running;
  }
}

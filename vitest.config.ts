import { defineConfig } from 'vitest/config';
import { BaseSequencer, type TestSpecification } from 'vitest/node';

/** In rising order of duration. */
const LONGEST = ['manual', 'label', 'browser'];

/** Vitest takes a file's size for its duration. These files are short and slow, and would run alone at the end. */
class LongestFirst extends BaseSequencer {
  override async sort(files: TestSpecification[]): Promise<TestSpecification[]> {
    const rank = ({ moduleId }: TestSpecification): number =>
      LONGEST.findIndex((name) => moduleId.endsWith(`/test/${name}.test.ts`));
    return (await super.sort(files)).sort((a, b) => rank(b) - rank(a));
  }
}

// Node reads these certificates each time it starts, which triples its start-up, and the tests start it a thousand times.
if (!process.env.BAGWISE_DOWNLOADS) delete process.env.NODE_EXTRA_CA_CERTS;

export default defineConfig({
  test: {
    include: ['src/**/*.test.ts', 'test/**/*.test.ts'],
    setupFiles: ['test/support/seed.ts'],
    // Files share a process, so that the sources are loaded and compiled once. A test must undo what it changes there.
    isolate: false,
    sequence: { sequencer: LongestFirst },
    // In CI, Spark's cluster and the real corpora need every core themselves.
    maxWorkers: process.env.CI ? 1 : '100%',
    testTimeout: 120_000,
    hookTimeout: 120_000,
  },
});

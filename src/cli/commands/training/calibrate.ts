import { pickOptions } from '../../../base/options.js';
import { READ_OPTIONS } from '../../../formats/options.js';
import type { Assessment } from '../../../learn/calibration/assessment.js';
import { CALIBRATE_OPTIONS, calibrateAndAssess } from '../../../learn/calibration/calibrate.js';
import { openFiles } from '../../../node/files/read.js';
import { replaceUnderLock } from '../../../node/store/model-lock.js';
import { updatedModelFile } from '../../../node/store/model-updates.js';
import { type Command, JSON_OPTION } from '../../command.js';
import { MODEL_OPTIONS, modelAt } from '../../model-input.js';
import { FORCE_OPTION } from '../../output.js';
import { outputOption, printTrained } from '../../print/model-summary.js';
import { terminalControls } from '../../print/terminal.js';

export const command: Command = {
  arguments: '<model> [data...]',
  details: 'DATA is a labelled random sample of the texts that the model will meet. The weights stay as they are.',
  options: {
    Output: { output: outputOption('where to save the model (default: in place)'), ...FORCE_OPTION, ...JSON_OPTION },
    Trust: CALIBRATE_OPTIONS,
    Input: { ...READ_OPTIONS, ...MODEL_OPTIONS },
  },
  examples: ['calibrate tickets.bagwise live.csv --precision 0.9 --outside other -o live.bagwise'],
  async run([path, ...data], flags) {
    const files = openFiles(data, pickOptions(READ_OPTIONS, flags));
    const options = { ...pickOptions(CALIBRATE_OPTIONS, flags), ...terminalControls };
    let assessment: Assessment | undefined;
    const saved = await replaceUnderLock(
      updatedModelFile(path, await files.paths(), flags),
      terminalControls,
      async () => {
        const calibrated = await calibrateAndAssess(await modelAt(path, flags), files, options);
        assessment = calibrated.assessment;
        return calibrated.model;
      },
    );
    printTrained(saved, { assessment }, flags);
  },
};

import type { Command } from '../../command.js';
import { updatingCommand } from './updating.js';

export const command: Command = updatingCommand(-1, {
  details:
    'To correct a label, unlearn the row with the old one and learn it with the new. Rows that would make a count ' +
    'impossible are refused, but counts cannot show every row that was never learned.',
  examples: ['unlearn spam.bagwise --as ham=mistake.eml'],
});

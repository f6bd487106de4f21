import { startDesk } from './desk.js';
import { startKeys } from './keys.js';
import { startLabelNames } from './label-names.js';
import { startLists } from './lists.js';
import { startProgress } from './progress.js';
import { follow } from './server.js';
import { startViews } from './views.js';

startDesk();
startKeys();
startProgress();
startLists();
startLabelNames();
startViews();
void follow();

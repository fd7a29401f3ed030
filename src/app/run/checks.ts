// What follows a run once it is still. None of it is needed for the first picture, so it loads after that.
import { ReferenceWorker } from './reference';

export { Stopwatch } from '../../engine/timing';
export { timeTrack } from './timeTrack';

export const reference = new ReferenceWorker();

import type { Clock } from '../../core/lab';
import type { RefitParams } from './params';

/** The time goes from 0 to 1 in this many steps. */
const STEPS = 400;

/** A scene that does not move starts to twist when its time is changed. */
export function refitClock({ deform, time }: RefitParams): Clock {
  return {
    frame: Math.round(time * STEPS),
    frames: STEPS + 1,
    framesASecond: 60,
    label: `time ${time.toFixed(2)}`,
    paramsAt: (frame) => ({ deform: deform === 'none' ? 'twist' : deform, time: frame / STEPS }),
  };
}

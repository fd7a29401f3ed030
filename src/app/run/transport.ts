import type { Clock } from '../../core/lab';
import type { Params } from '../../core/params';
import { clockOf } from '../../core/resolve';
import { nextFrame } from '../../viewer/nextFrame';
import { usePointer } from '../../viewer/pointer';
import { actions } from '../actions';
import { currentLab } from '../labs';
import { attempt } from '../notices';
import { currentDocument, useDocument, withoutUndo } from '../store';

/** After a stall, such as a compile, the clock goes on from where it was. */
const LONGEST_STEP_MS = 300;
/** Animation frames do not come exactly on time. */
const SLACK_MS = 4;
const BRIEF_SECONDS = 1;

export function currentClock(): Clock | undefined {
  return clockOf(currentLab(), currentDocument());
}

/** A short play of one document. It is not in the view, so that no link plays on because of it. */
let brief: { generation: number; lastFrame: number } | undefined;

function lastFrameOfBrief(): number | undefined {
  return brief?.generation === useDocument.getState().generation ? brief.lastFrame : undefined;
}

export function isPlaying(): boolean {
  const clock = currentClock();
  if (!clock) return false;
  return lastFrameOfBrief() !== undefined || (currentDocument().view.playing ?? clock.autoplay ?? false);
}

export function setPlaying(playing: boolean): void {
  brief = undefined;
  actions.setView({ playing });
}

/** Plays for a moment, to show that what was just opened can move. Then it stops, so that it is checked. */
export function playBriefly(): void {
  const clock = currentClock();
  if (!clock || matchMedia('(prefers-reduced-motion)').matches) return;
  brief = {
    generation: useDocument.getState().generation,
    lastFrame: Math.min(clock.frames - 1, clock.frame + BRIEF_SECONDS * clock.framesASecond),
  };
  actions.setView({ playing: undefined });
}

/** Moves the clock to a frame. */
export function seek(frame: number, others?: Params): void {
  const clock = currentClock();
  if (clock?.paramsAt) actions.setParams({ ...clock.paramsAt(frame), ...others }, 'seeking');
  else actions.setView({ lab: { ...currentDocument().view.lab, frame } });
}

/** Plays whenever the document says so. `ready` resolves once the last frame is drawn, and says whether it ran. */
export function runTransport(ready: () => Promise<boolean>): void {
  let running = false;
  const start = () => {
    if (running || !isPlaying()) return;
    running = true;
    attempt(play(ready).finally(() => (running = false)));
  };
  useDocument.subscribe(start);
  start();
}

async function play(ready: () => Promise<boolean>): Promise<void> {
  for (let last = performance.now(); isPlaying();) {
    const [ran] = await Promise.all([ready(), nextFrame()]);
    if (!ran || document.hidden || !isPlaying()) continue;
    const { frame, frames, framesASecond, cumulative } = currentClock()!;
    const elapsed = Math.min(performance.now() - last, LONGEST_STEP_MS);
    const due = Math.floor(((elapsed + SLACK_MS) * framesASecond) / 1000);
    if (due === 0) continue;
    last = performance.now();
    const lastFrame = lastFrameOfBrief();
    if (lastFrame === undefined && !currentDocument().view.playing) setPlaying(true);
    const pointer = currentLab().pointAt?.(usePointer.getState().texel);
    const next = Math.min(frame + (cumulative ? 1 : due), lastFrame ?? Infinity);
    withoutUndo(() => seek(next % frames, pointer));
    if (next === lastFrame) setPlaying(false);
  }
}

export function usePlaying(): boolean {
  return useDocument(isPlaying);
}

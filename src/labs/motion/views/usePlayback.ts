import { useEffect, useRef, useState } from 'react';
import { messageOf } from '../../../core/errors';
import type { Job } from '../../../core/job';
import type { Shown } from '../../../viewer/labView';
import { LOOP_FRAMES } from '../temporal/scene';
import { Accumulator } from './accumulator';

const FRAME_MS = 1000 / 30;
/** Frames that may be queued before the oldest has been read back. Firefox answers 100 ms late. */
const MOST_QUEUED = 6;

export interface Playback {
  accumulator?: Accumulator;
  frame?: number;
  /** By lane, of the latest frame that has been read back. */
  errors?: number[];
  failure?: string;
}

/** Plays the scene, or with `pausedAt` brings it to that frame. The picture depends only on the job and the frame. */
export function usePlayback({ gpu, job }: Shown, pausedAt: number | undefined): Playback {
  const [playback, setPlayback] = useState<Playback>({});
  const player = useRef<{ accumulator: Accumulator; turn: Promise<void>; job?: Job; frame: number }>(null);

  useEffect(() => {
    const created = { accumulator: new Accumulator(gpu.device), turn: Promise.resolve(), frame: -1 };
    player.current = created;
    return () => void created.turn.then(() => created.accumulator.destroy());
  }, [gpu]);

  useEffect(() => {
    const state = player.current!;
    const { accumulator } = state;
    let wanted = true;
    const report = (change: Playback) => wanted && setPlayback((old) => ({ ...old, ...change }));

    async function play(): Promise<void> {
      if (state.job !== job || (pausedAt ?? Infinity) < state.frame) Object.assign(state, { job, frame: -1 });
      const queued: Promise<unknown>[] = [];
      for (;;) {
        if (!wanted) return;
        const due = performance.now() + FRAME_MS;
        if (state.frame !== pausedAt) {
          const frame = (state.frame + 1) % LOOP_FRAMES;
          await accumulator.advance(job, frame);
          state.frame = frame;
        }
        const { frame } = state;
        const visible = pausedAt === undefined || frame === pausedAt;
        const reading = accumulator.readErrors();
        if (frame === pausedAt)
          return void report({ accumulator, frame, errors: await reading, failure: undefined });
        if (visible) report({ accumulator, frame, failure: undefined });
        queued.push(
          reading.then(
            (errors) => visible && report({ errors }),
            () => {},
          ),
        );
        if (queued.length > (gpu.software ? 0 : MOST_QUEUED)) await queued.shift();
        // An animation frame never comes in a hidden tab, so that one rests.
        while (visible && performance.now() < due - 4) await new Promise(requestAnimationFrame);
      }
    }
    state.turn = state.turn.then(play).catch((error: unknown) => {
      state.job = undefined;
      report({ failure: messageOf(error) });
    });
    return () => {
      wanted = false;
    };
  }, [gpu, job, pausedAt]);

  return playback.accumulator?.device === gpu.device ? playback : { failure: playback.failure };
}

import { useEffect, useRef, useState, type ReactNode } from 'react';
import { CommandButton } from '../../../viewer/commands/CommandButton';
import type { ViewProps } from '../../../viewer/labView';
import type { RefitParams } from '../params';

/** How long the time takes from 0 to 1. */
const PLAY_MS = 6000;

/** Play, pause and scrub. Each finished run asks for the next, so playing goes no faster than the GPU. */
export function Timeline({ shown, actions }: ViewProps<RefitParams>): ReactNode {
  const { deform, time } = shown.job.params;
  const [playing, setPlaying] = useState(false);
  /** Where the thumb is while the run catches up with it. */
  const [scrubbed, setScrubbed] = useState<number>();
  const lastFrame = useRef(0);
  const moving = deform === 'none' ? 'twist' : deform;

  useEffect(() => {
    if (!playing) return;
    const frame = requestAnimationFrame((now) => {
      const step = Math.max(1e-4, Math.min(now - lastFrame.current, 300) / PLAY_MS);
      lastFrame.current = now;
      actions.setParams({ deform: moving, time: Number(((time + step) % 1).toFixed(4)) }, 'play');
    });
    return () => cancelAnimationFrame(frame);
  }, [playing, time, moving, actions]);

  return (
    <>
      <CommandButton
        group="This lab"
        title={playing ? 'Pause' : 'Play'}
        keys={['P']}
        className="refit-play"
        run={() => {
          lastFrame.current = performance.now();
          setPlaying(!playing);
        }}
      />
      <input
        type="range"
        aria-label="Scrub"
        min={0}
        max={1}
        step={0.005}
        value={scrubbed ?? time}
        onChange={({ target: { valueAsNumber } }) => {
          setPlaying(false);
          setScrubbed(valueAsNumber);
          actions.setParams({ deform: moving, time: valueAsNumber }, 'scrub');
        }}
        onPointerUp={() => setScrubbed(undefined)}
        onKeyUp={() => setScrubbed(undefined)}
        onBlur={() => setScrubbed(undefined)}
      />
    </>
  );
}

import { useCallback, type ReactNode } from 'react';
import { counted, formatValue } from '../../../core/text';
import { readField } from '../../../engine/readback';
import type { ViewProps } from '../../../viewer/labView';
import { Steps } from '../../../viewer/Steps';
import { useLatest } from '../../../viewer/useLatest';

const MAX_ROWS = 100;

/** What the GPU found for the given rays. */
export default function Hits({ shown }: ViewProps): ReactNode {
  const step = useLatest(
    useCallback(async () => {
      const [hitT, hitPrim, steps] = await Promise.all(
        ['hitT', 'hitPrim', 'steps'].map((name) => readField(shown.gpu.device, shown.field(`out_${name}`)!)),
      );
      const { rays } = shown.job.inputs;
      const vector = (at: number) => [0, 1, 2].map((axis) => formatValue(rays, at + axis)).join(', ');
      const hits = [...hitPrim.data.keys()].filter((ray) => hitPrim.data[ray] >= 0);
      return {
        title: `${counted(hits.length, 'hit')}, ${counted(rays.shape[0] - hits.length, 'miss', 'misses')}`,
        text: hits.length > MAX_ROWS ? `The first ${MAX_ROWS} hits:` : '',
        table: {
          head: ['ray', 'origin', 'direction', 'hitPrim', 'hitT', 'steps'],
          rows: hits
            .slice(0, MAX_ROWS)
            .map((ray) => [
              String(ray),
              vector(8 * ray),
              vector(8 * ray + 4),
              ...[hitPrim, hitT, steps].map((field) => formatValue(field, ray)),
            ]),
        },
      };
    }, [shown]),
  );
  return (
    <div className="refit-tables" tabIndex={0}>
      {step && <Steps steps={[step]} />}
    </div>
  );
}

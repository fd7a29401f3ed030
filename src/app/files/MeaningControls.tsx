import type { ReactNode } from 'react';
import type { ImportSettings } from '../../core/document';
import { DISTANCES } from '../../formats/presets';
import { Amount, Choice, Tick } from './Setting';

interface Props {
  input: string;
  kind: 'depth' | 'motion';
  settings: ImportSettings;
  change: (changed: ImportSettings) => void;
}

/** How stored values become device depth, or motion in UV units. */
export function MeaningControls({ input, kind, settings, change }: Props): ReactNode {
  const { linearDepth, unwritten = '', squared } = settings;
  const axes = kind === 'motion' ? [' X', ' Y'] : [''];
  const perAxis = (label: string, key: 'scale' | 'offset', usual: number) => {
    const values = settings[key] ?? axes.map(() => usual);
    return axes.map((axis, index) => (
      <Amount
        key={axis}
        input={input}
        label={label + axis}
        value={values[index]}
        onChange={(value) => change({ [key]: values.with(index, value) })}
      />
    ));
  };
  return (
    <>
      {(kind === 'motion' || settings.offset) && perAxis('Offset', 'offset', 0)}
      {perAxis('Scale', 'scale', 1)}
      {kind === 'motion' ? (
        <>
          <p className="help">Scale to UV, previous minus current, y down: 1/width for pixels.</p>
          {squared && (
            <Tick label="Squared" value={squared} onChange={(value) => change({ squared: value })} />
          )}
          <Choice
            label="Unwritten"
            value={unwritten}
            options={[
              ['', 'nowhere'],
              ['zero', 'where zero'],
              ['huge', 'where over 1e9'],
              ['flagged', 'where channel 3 is 0'],
            ]}
            onChange={(value) => change({ unwritten: (value || undefined) as ImportSettings['unwritten'] })}
          />
        </>
      ) : (
        <Choice
          label="Holds"
          value={String(linearDepth?.reversed ?? '')}
          options={[
            ['', 'device depth'],
            ['false', 'distance'],
            ['true', 'distance, for reversed Z'],
          ]}
          onChange={(value) =>
            change({
              linearDepth: value ? { ...DISTANCES, ...linearDepth, reversed: value === 'true' } : undefined,
            })
          }
        />
      )}
      {linearDepth && (
        <>
          <Amount
            input={input}
            label="Near plane"
            value={linearDepth.near}
            onChange={(near) => near > 0 && change({ linearDepth: { ...linearDepth, near } })}
          />
          <Amount
            input={input}
            label="Far plane"
            value={linearDepth.far ?? 0}
            onChange={(far) => change({ linearDepth: { ...linearDepth, far: far > 0 ? far : undefined } })}
          />
          <p className="help">A far plane of 0 lies at infinity.</p>
        </>
      )}
    </>
  );
}

import { useCallback, type ReactNode } from 'react';
import type { FileRef, ImportSettings } from '../../core/document';
import { dtypes, type Dtype } from '../../core/field';
import type { InputSpec } from '../../core/inputs';
import { NumberField } from '../../viewer/NumberField';
import { useLatest } from '../../viewer/useLatest';
import { changeSide } from '../actions';
import { withFile } from './importer';

function Setting({ label, children }: { label: string; children: ReactNode }): ReactNode {
  return (
    <label className="setting">
      <span>{label}</span>
      {children}
    </label>
  );
}

/** How one of the user's files becomes an input. Every change shows at once. */
export function ImportControls({
  input,
  spec: { accepts, dtype },
  file,
}: {
  input: string;
  spec: InputSpec;
  file: FileRef;
}): ReactNode {
  const { name, hash, settings } = file;
  const { raw, channels = [], linearDepth } = settings;
  const proposal = useLatest(
    useCallback(
      () => withFile({ name, hash }, (api) => api.propose({ accepts, dtype }, { raw }, false)),
      [name, hash, accepts, dtype, raw],
    ),
  );
  const change = (changed: ImportSettings) =>
    changeSide(({ inputs }) => ({
      inputs: { ...inputs, [input]: { ...file, settings: { ...settings, ...changed } } },
    }));
  const scale = settings.scale ?? channels.map(() => 1);
  const axis = (index: number) => (channels.length > 1 ? ` ${'XY'[index]}` : '');
  const number = (label: string, value: number, onCommit: (value: number) => void) => (
    <Setting key={label} label={label}>
      <NumberField label={`${label} of ${input}`} value={value} onCommit={onCommit} />
    </Setting>
  );
  const whole = (value: number) => Math.max(0, Math.round(value));

  return (
    <div className="settings">
      {raw && (
        <>
          <Setting label="Stored as">
            <select
              value={raw.dtype}
              onChange={({ target }) => change({ raw: { ...raw, dtype: target.value as Dtype } })}
            >
              {Object.keys(dtypes).map((option) => (
                <option key={option}>{option}</option>
              ))}
            </select>
          </Setting>
          {number('Width', raw.width, (width) => change({ raw: { ...raw, width: whole(width) } }))}
          {number('Channels', raw.channels, (count) => change({ raw: { ...raw, channels: whole(count) } }))}
          {number('Header bytes', raw.byteOffset, (byteOffset) =>
            change({ raw: { ...raw, byteOffset: whole(byteOffset) } }),
          )}
        </>
      )}
      {channels.map((channel, index) => (
        <Setting key={index} label={`Channel${axis(index)}`}>
          <select
            value={channel}
            title={channel}
            onChange={({ target }) => change({ channels: channels.with(index, target.value) })}
          >
            {[...new Set([...(proposal?.channelNames ?? []), channel])].map((option) => (
              <option key={option}>{option}</option>
            ))}
          </select>
        </Setting>
      ))}
      {scale.map((factor, index) =>
        number(`Scale${axis(index)}`, factor, (value) => change({ scale: scale.with(index, value) })),
      )}
      {accepts === 'motion' && (
        <p className="help">Scale to UV, previous minus current, y down: 1/width for pixels.</p>
      )}
      {accepts === 'depth' && (
        <Setting label="Holds">
          <select
            value={linearDepth ? String(linearDepth.reversed) : ''}
            onChange={({ target: { value } }) =>
              change({
                linearDepth: value ? { near: 0.1, ...linearDepth, reversed: value === 'true' } : undefined,
              })
            }
          >
            <option value="">device depth</option>
            <option value="false">distance</option>
            <option value="true">distance, for reversed Z</option>
          </select>
        </Setting>
      )}
      {linearDepth && (
        <>
          {number(
            'Near plane',
            linearDepth.near,
            (near) => near > 0 && change({ linearDepth: { ...linearDepth, near } }),
          )}
          {number('Far plane', linearDepth.far ?? 0, (far) =>
            change({ linearDepth: { ...linearDepth, far: far > 0 ? far : undefined } }),
          )}
          <p className="help">A far plane of 0 lies at infinity.</p>
        </>
      )}
    </div>
  );
}

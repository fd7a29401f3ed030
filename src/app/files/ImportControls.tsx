import { useCallback, type ReactNode } from 'react';
import type { FileRef, ImportSettings } from '../../core/document';
import { dtypes, type Dtype } from '../../core/field';
import type { InputSpec } from '../../core/inputs';
import { limits } from '../../core/limits';
import { clamp } from '../../core/numbers';
import { withPreset, type ImportPreset } from '../../formats/presets';
import { paramsForLab, type Size } from '../../formats/renderSize';
import { useLatest } from '../../viewer/useLatest';
import { changeSide } from '../actions';
import { useLab } from '../labs';
import { attempt } from '../notices';
import { useDocument } from '../store';
import { proposalFor, withOneSize } from './frameSize';
import { MeaningControls } from './MeaningControls';
import { Amount, Choice, Tick } from './Setting';
import './import.css';

const numbered = (count: number) => Array.from({ length: count }, (_, at) => String(at));
const whole = (value: number) => clamp(Math.round(value), 0, limits.fieldBytes);

/** How one of the user's files becomes an input. Every change shows at once. */
export default function ImportControls({
  input,
  spec: { accepts, dtype },
  file,
}: {
  input: string;
  spec: InputSpec;
  file: FileRef;
}): ReactNode {
  const { name, hash, settings } = file;
  const { raw, part, level, layer, channels = [] } = settings;
  const lab = useLab();
  const params = useDocument(({ work }) => work.a.params);
  const selection = JSON.stringify({ raw, part, level, layer, channels: settings.channels });
  const proposal = useLatest(
    useCallback(
      () => proposalFor({ name, hash }, { accepts, dtype }, JSON.parse(selection)),
      [name, hash, accepts, dtype, selection],
    ),
  );
  const { picture, presets = [], channelNames = [] } = proposal ?? {};
  if (!picture && !raw) return undefined;

  const replace = (replaced: ImportSettings, implied?: ImportPreset['facts']) =>
    changeSide((side) => ({
      inputs: { ...side.inputs, [input]: { ...file, settings: replaced } },
      params: { ...side.params, ...paramsForLab(lab, implied) },
    }));
  const change = (changed: ImportSettings) => replace({ ...settings, ...changed });
  const choosePart = async (chosen: string) =>
    replace((await proposalFor(file, { accepts, dtype }, { part: chosen })).settings);
  const enlarge = async (size: Size) => {
    const side = await withOneSize(lab, useDocument.getState().work.a, size);
    changeSide(() => ({ inputs: side.inputs, params: side.params }));
  };
  const applies = (preset: ImportPreset) =>
    sortedJson(withPreset(settings, preset)) === sortedJson(settings) &&
    Object.entries(paramsForLab(lab, preset.facts)).every(([key, value]) => (params[key] ?? false) === value);
  const preset = presets.find(applies);
  const kind = accepts === 'depth' || accepts === 'motion' ? accepts : undefined;
  const letters =
    channels.length === 1
      ? ['']
      : accepts === 'grey' || accepts === 'colour'
        ? [' R', ' G', ' B', ' A']
        : [' X', ' Y', ' Z', ' W'];
  const size = settings.size ?? (picture && ([picture.width, picture.height] satisfies Size));

  return (
    <div className="settings">
      {picture && <p className="help">{`${picture.format}, ${picture.width} × ${picture.height}`}</p>}
      {raw && (
        <>
          <Choice
            label="Stored as"
            value={raw.dtype}
            options={Object.keys(dtypes)}
            onChange={(value) => change({ raw: { ...raw, dtype: value as Dtype } })}
          />
          {(
            [
              ['Width', 'width'],
              ['Channels', 'channels'],
              ['Header bytes', 'byteOffset'],
            ] as const
          ).map(([label, key]) => (
            <Amount
              key={key}
              input={input}
              label={label}
              value={raw[key]}
              onChange={(value) => change({ raw: { ...raw, [key]: whole(value) } })}
            />
          ))}
        </>
      )}
      {picture && picture.parts.length > 1 && (
        <Choice
          label="Part"
          value={part ?? picture.parts[0]}
          options={picture.parts}
          onChange={(value) => attempt(choosePart(value))}
        />
      )}
      {picture && picture.levels > 1 && (
        <Choice
          label="Mip level"
          value={String(level ?? 0)}
          options={numbered(picture.levels)}
          onChange={(value) => change({ level: Number(value) })}
        />
      )}
      {picture && picture.layers > 1 && (
        <Choice
          label="Layer"
          value={String(layer ?? 0)}
          options={numbered(picture.layers)}
          onChange={(value) => change({ layer: Number(value) })}
        />
      )}
      {channels.slice(0, letters.length).map((channel, index) => (
        <Choice
          key={index}
          label={`Channel${letters[index]}`}
          value={channel}
          options={[...new Set([...channelNames, channel])]}
          onChange={(value) => change({ channels: channels.with(index, value) })}
        />
      ))}
      {presets.length > 0 && (
        <Choice
          label="Convention"
          value={preset?.id ?? ''}
          options={[...(preset ? [] : [['', 'Custom']]), ...presets.map(({ id, label }) => [id, label])]}
          onChange={(id) => {
            const chosen = presets.find((each) => each.id === id)!;
            replace(withPreset(settings, chosen), chosen.facts);
          }}
        />
      )}
      {kind && <MeaningControls input={input} kind={kind} settings={settings} change={change} />}
      <details>
        <summary>{kind ? 'Flips and size' : 'Flips'}</summary>
        <Tick label="Flip X" value={settings.flipX} onChange={(flipX) => change({ flipX })} />
        <Tick label="Flip Y" value={settings.flipY} onChange={(flipY) => change({ flipY })} />
        {kind && size && (
          <>
            {['Out width', 'Out height'].map((label, axis) => (
              <Amount
                key={label}
                input={input}
                label={label}
                value={size[axis]}
                onChange={(value) => attempt(enlarge(scaled(size, axis, value)))}
              />
            ))}
            <p className="help">A capture at render size is enlarged to this.</p>
          </>
        )}
      </details>
    </div>
  );
}

function sortedJson(settings: ImportSettings): string {
  return JSON.stringify(
    Object.entries(settings)
      .filter(([, value]) => value !== undefined)
      .sort(([a], [b]) => a.localeCompare(b)),
  );
}

/** A new width takes the height along; the height can then be corrected alone. */
function scaled([width, height]: Size, axis: number, value: number): Size {
  const side = (length: number) => clamp(Math.round(length), 1, limits.pictureSide);
  return axis === 0 ? [side(value), side((height * value) / width)] : [width, side(value)];
}

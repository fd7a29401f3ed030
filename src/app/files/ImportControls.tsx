import { useCallback, type ReactNode } from 'react';
import type { FileRef, ImportSettings } from '../../core/document';
import { dtypes, type Dtype } from '../../core/field';
import type { InputSpec } from '../../core/inputs';
import { limits } from '../../core/limits';
import { clamp } from '../../core/numbers';
import { nearIsOneIn } from '../../formats/convention';
import { selectionOf, type SampleType } from '../../formats/picture';
import { withPresetRecognised } from '../../formats/presets';
import type { Size } from '../../formats/picture';
import { useLatest } from '../../viewer/useLatest';
import { changeSide } from '../actions';
import { useLab } from '../labs';
import { attempt } from '../notices';
import { useDocument } from '../store';
import { ConventionControls } from './ConventionControls';
import { withSettings } from './conventions';
import { proposalFor, withOneSize } from './frameSize';
import { Amount, Choice, Tick } from './Setting';
import './import.css';

const numbered = (count: number) => Array.from({ length: count }, (_, at) => String(at));
const whole = (value: number) => clamp(Math.round(value), 0, limits.fieldBytes);

/** Each channel with a label that fits the menu: without a first part that all share, such as Blender's "ViewLayer.". */
function withShortNames(names: string[]): string[][] {
  const prefix = names[0].slice(0, names[0].indexOf('.') + 1);
  const isShared = names.every((name) => name.startsWith(prefix));
  return names.map((name) => [name, isShared ? name.slice(prefix.length) : name]);
}

/** How one of the user's files becomes an input. Every change shows at once. */
export default function ImportControls({
  input,
  spec: { accepts, dtype, label: title, paramsFor },
  file,
}: {
  input: string;
  spec: InputSpec;
  file: FileRef;
}): ReactNode {
  const { name, hash } = file;
  const { raw, part, level, layer, channels = [] } = file.settings;
  const lab = useLab();
  const nearIsOne = useDocument(({ work }) => nearIsOneIn(lab, work.a.params));
  const selection = JSON.stringify({ ...selectionOf(file.settings), channels: file.settings.channels });
  const proposal = useLatest(
    useCallback(
      () => proposalFor({ name, hash }, { accepts, dtype, label: title }, JSON.parse(selection)),
      [name, hash, accepts, dtype, title, selection],
    ),
  );
  const { picture, capture } = proposal ?? {};
  if (!picture && !raw) return undefined;
  const settings = capture ? withPresetRecognised(accepts, file.settings, capture, nearIsOne) : file.settings;

  const replace = (replaced: ImportSettings) =>
    changeSide((side) => withSettings(lab, side, input, replaced));
  const change = (changed: ImportSettings) => replace({ ...settings, ...changed });
  /** For a choice that may give the file other channels, another size, or texels of another type. */
  const reopen = async (changed: ImportSettings) => {
    const given = { ...settings, channels: undefined, size: undefined, ...changed };
    const { settings: completed, texel } = await proposalFor(file, { accepts, dtype, label: title }, given);
    const side = await withOneSize(lab, withSettings(lab, useDocument.getState().work.a, input, completed));
    changeSide(() => ({ inputs: side.inputs, params: { ...side.params, ...(texel && paramsFor?.(texel)) } }));
  };
  /** A layout that the file's length does not allow is kept too, since the user may be about to change another number. */
  const changeLayout = (changed: Partial<typeof raw>) => {
    const layout = { raw: { ...raw!, ...changed } };
    attempt(reopen(layout).catch(() => change(layout)));
  };
  const enlarge = async (size: Size) => {
    const side = await withOneSize(lab, useDocument.getState().work.a, size);
    changeSide(() => ({ inputs: side.inputs, params: side.params }));
  };
  const kind = accepts === 'depth' || accepts === 'motion' ? accepts : undefined;
  const letters =
    channels.length === 1
      ? ['']
      : accepts === 'grey' || accepts === 'colour' || accepts === 'texels'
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
            onChange={(value) => changeLayout({ dtype: value as Dtype })}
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
              onChange={(value) => changeLayout({ [key]: whole(value) })}
            />
          ))}
        </>
      )}
      {picture && picture.parts.length > 1 && (
        <Choice
          label="Part"
          value={part ?? picture.parts[0]}
          options={picture.parts}
          onChange={(value) => attempt(reopen({ part: value, level: undefined, layer: undefined }))}
        />
      )}
      {picture && picture.levels > 1 && (
        <Choice
          label="Mip level"
          value={String(level ?? 0)}
          options={numbered(picture.levels)}
          onChange={(value) => attempt(reopen({ level: Number(value), channels: settings.channels }))}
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
      {picture?.typeless && (
        <Choice
          label="Bits are"
          value={settings.typed ?? ''}
          options={[...(settings.typed ? [] : [['', 'typeless']]), ...picture.typeless]}
          onChange={(value) => attempt(reopen({ typed: value as SampleType }))}
        />
      )}
      {picture?.hasDisplayWindow && (
        <Choice
          label="Window"
          value={settings.window ?? 'data'}
          options={['display', 'data']}
          onChange={(value) => change({ window: value as ImportSettings['window'] })}
        />
      )}
      {picture?.hasPalette && (
        <Tick
          label="Palette indices"
          value={settings.indices}
          onChange={(indices) => attempt(reopen({ indices }))}
        />
      )}
      {channels.slice(0, letters.length).map((channel, index) => (
        <Choice
          key={index}
          label={`Channel${letters[index]}`}
          value={channel}
          options={withShortNames([...new Set([...(picture?.channelNames ?? []), channel])])}
          onChange={(value) => change({ channels: channels.with(index, value) })}
        />
      ))}
      {proposal && (
        <ConventionControls
          input={input}
          kind={accepts}
          settings={settings}
          proposal={proposal}
          replace={replace}
        />
      )}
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

/** A new width takes the height along; the height can then be corrected alone. */
function scaled([width, height]: Size, axis: number, value: number): Size {
  const side = (length: number) => clamp(Math.round(length), 1, limits.pictureSide);
  return axis === 0 ? [side(value), side((height * value) / width)] : [width, side(value)];
}

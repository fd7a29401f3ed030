import { proxy } from 'comlink';
import type { Field, Fields, FieldType } from '../../core/field';
import { checkedOutputs } from '../../core/job';
import { trimRows } from '../../core/rows';
import { fileRefsOf } from '../../core/share';
import { usedPart } from '../../core/usedPart';
import { readField, readOutputs } from '../../engine/readback';
import { translate } from '../../languages';
import { download } from '../../viewer/labTools';
import type { Shown } from '../../viewer/labView';
import { currentDocument, useDocument } from '../store';
import { inWorker, requireFile } from './importer';
import { panelAsPng, type Savable } from './panelImage';

async function write(name: string, make: Parameters<typeof inWorker<Blob>>[2]): Promise<void> {
  download(name, await inWorker('Writing', name, make));
}

export async function saveDocument(): Promise<void> {
  const document = currentDocument();
  const used = usedPart(useDocument.getState().labs, document);
  const files = await Promise.all(fileRefsOf(used).map(requireFile));
  await write(`${document.lab}.texelscope`, (api) => api.pack(used, files, proxy(translate)));
}

/** A run's inputs and outputs, and the scratch buffers that its panels show, by their names in a program. */
export function fieldsOf({ job, field }: Shown): [string, FieldType][] {
  const names = new Set([
    ...Object.keys(job.outputs).map((name) => `out_${name}`),
    ...job.lab.panels(job).flatMap((panel) => ('field' in panel ? panel.field : [])),
  ]);
  const inputs = Object.entries(job.inputs).map(([name, input]) => [`in_${name}`, input] as const);
  const others = [...names].flatMap((name) => (field(name) ? [[name, field(name)!] as const] : []));
  return [...new Map<string, FieldType>([...inputs, ...others])];
}

/** These outputs, without the rows that the kernel left unfilled. */
async function readFilled({ job, field, gpu }: Shown, names: string[]): Promise<Fields> {
  const all = new Set(names.flatMap((name) => [name, job.outputs[name].rowCount ?? name]));
  return trimRows(job, await readOutputs(gpu.device, job, field, all));
}

async function read(shown: Shown, name: string): Promise<Field> {
  const [, side, own] = /^(?:(in|out)_)?(.*)/.exec(name)!;
  if (side === 'out' && own in shown.job.outputs) return (await readFilled(shown, [own]))[own];
  return (side === 'in' && shown.job.inputs[own]) || readField(shown.gpu.device, shown.field(name)!);
}

export async function saveField(shown: Shown, name: string, extension: string): Promise<void> {
  const field = await read(shown, name);
  // A raw file has only its name to say what it holds.
  const type = extension === 'raw' ? `-${field.shape.join('x')}-${field.dtype}` : '';
  const fileName = `${name.replace(/^(in|out)_/, '')}${type}.${extension}`;
  await write(fileName, (api) => api.exportField(field, fileName));
}

export async function saveCase(shown: Shown): Promise<void> {
  const { lab, params, inputs } = shown.job;
  const got = await readFilled(shown, checkedOutputs(shown.job));
  await write(`${lab.id}-case.zip`, (api) => api.exportCase(lab.id, { params, inputs }, got));
}

export async function savePanel({ job }: Shown, panel: Savable): Promise<void> {
  const name = `${job.lab.id} ${panel.title}`.toLowerCase().match(/\w+/g)!.join('-');
  download(`${name}.png`, await panelAsPng(panel));
}

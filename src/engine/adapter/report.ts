import type { Gpu } from '../device';
import { PROBE_INPUTS, probeFloats } from './floats';

export interface ReportSection {
  title: string;
  rows: [name: string, value: string][];
}

/** What a bug report should say about an adapter. A device holds only what was asked of it, so the adapter is needed too. */
export async function reportOnGpu(
  { device, name, software }: Gpu,
  api: GPU,
  host: string,
): Promise<ReportSection[]> {
  const { info, features, limits } = (await api.requestAdapter({ powerPreference: 'high-performance' })) ?? {
    info: device.adapterInfo,
    features: device.features,
    limits: device.limits,
  };
  const list = (names: Iterable<string>) => [...names].sort().join(', ') || 'none';
  const limitRows: ReportSection['rows'] = [];
  // The limits are getters on a prototype, which only for…in lists.
  for (const key in limits) limitRows.push([key, String(limits[key as keyof GPUSupportedLimits])]);
  const floats = await probeFloats(device);
  return [
    {
      title: 'Adapter',
      rows: [
        ['name', software ? `${name} (software)` : name],
        [
          'details',
          [info.vendor, info.architecture, info.description].filter(Boolean).join(', ') || 'withheld',
        ],
        ['host', host],
        [
          'subgroup size',
          info.subgroupMinSize ? `${info.subgroupMinSize} to ${info.subgroupMaxSize}` : 'not given',
        ],
        ['features', list(features)],
        ['WGSL features', list(api.wgslLanguageFeatures)],
      ],
    },
    {
      title: `Floats, on ${PROBE_INPUTS.toLocaleString('en')} random inputs`,
      rows: floats.map(({ expression, result }) => [expression, result]),
    },
    { title: 'Limits', rows: limitRows },
  ];
}

export function reportAsMarkdown(sections: ReportSection[]): string {
  const table = ({ title, rows }: ReportSection) =>
    [`| ${title} | |`, '| --- | --- |', ...rows.map(([name, value]) => `| \`${name}\` | ${value} |`)].join(
      '\n',
    );
  return sections.map(table).join('\n\n');
}

import { gzipSync } from 'node:zlib';
import { visit, type PageRow, type Site } from './visit';

/** What a lab asks for before its first picture, gzipped as a host would send it, and how long that picture takes. */
export function timeFirstPicture(site: Site, lab: string): Promise<PageRow[]> {
  return visit(site, `#/${lab}`, async (page) => {
    const { requested, drawn, opened, compiling } = await page.evaluate(() => ({
      requested: performance
        .getEntriesByType('resource')
        .flatMap(({ name, startTime }) => (startTime < probe.firstPicture! ? [name] : [])),
      drawn: probe.firstPainted!,
      opened: probe.opened!,
      compiling: probe.compiling,
    }));
    const kilobytes = async (addresses: string[]) => {
      const bodies = await Promise.all(addresses.map(async (each) => (await fetch(each)).arrayBuffer()));
      return bodies.reduce((sum, body) => sum + gzipSync(body).length, 0) / 1000;
    };
    const scripts = requested.filter((address) => address.endsWith('.js'));
    return [
      {
        name: 'script',
        value: await kilobytes(scripts),
        unit: 'kB',
        limit: 300,
        note: `${scripts.length} files`,
      },
      { name: 'in all', value: await kilobytes([site.address, ...requested]), unit: 'kB', limit: 1500 },
      {
        name: 'time',
        value: drawn,
        unit: 'ms',
        limit: 500,
        note: `device at ${Math.round(opened)} ms, ${Math.round(compiling)} ms compiling`,
      },
    ];
  });
}

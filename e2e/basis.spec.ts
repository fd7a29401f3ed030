import { readFileSync } from 'node:fs';
import { expect, test } from './playground';

for (const name of ['etc1s-cube.ktx2', 'uastc-array.ktx2']) {
  test(`${name} is transcoded under the site's policy, which forbids eval`, async ({ app }) => {
    await app.open('#/vision?v=1&op=median3');
    await app.dropFile(name, readFileSync(`vectors/ktx2/${name}`));
    await expect(app.page.getByRole('figure').first()).toContainText(/u8 \[\d+, 22\]/);
    await app.expectMatches();
  });
}

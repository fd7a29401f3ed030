import { createField } from '../src/core/field';
import { encodeNpy } from '../src/formats/npy';
import { expect, test, type Playground } from './playground';

test('a dragged corner sets the matrix, and the link puts it back', async ({ app, stranger }) => {
  await app.open('#/vision?v=1&op=warpPerspective&matrix=0.5,0,0,0,0.5,0,64,48,1');
  const corner = async (of: Playground, name: string) => (await of.button(`${name} corner`).boundingBox())!;
  const [dragged, fixed] = [await corner(app, 'Top left'), await corner(app, 'Bottom right')];
  await app.button('Top left corner').hover();
  await app.page.mouse.down();
  await app.page.mouse.move(dragged.x + dragged.width / 2 + 30, dragged.y + dragged.height / 2 - 20, {
    steps: 3,
  });
  await app.page.mouse.up();

  const near = (x: number, y: number) => ({ x: expect.closeTo(x, 0), y: expect.closeTo(y, 0) });
  await expect.poll(() => corner(app, 'Top left')).toMatchObject(near(dragged.x + 30, dragged.y - 20));
  expect(await corner(app, 'Bottom right')).toMatchObject(near(fixed.x, fixed.y));
  await app.panel('Output').getByRole('application').click();
  await expect(app.panel('Taps').getByText('×')).toHaveCount(4);
  await app.expectMatches();

  await stranger.open(await app.copyLink());
  expect(await corner(stranger, 'Top left')).toMatchObject(near(dragged.x + 30, dragged.y - 20));
  await expect(stranger.panel('Taps')).toHaveText((await app.panel('Taps').textContent())!);
});

test('a Canny threshold changes the edges of a colour picture, by its luma', async ({ app }) => {
  // Red beside black: a step of 76, which Sobel's filter makes 304.
  const picture = createField('u8', [9, 9, 3]);
  for (let pixel = 0; pixel < 81; pixel++) picture.data[3 * pixel] = pixel % 9 > 4 ? 255 : 0;
  await app.open('#/vision?v=1&op=canny');
  await app.openFile('step.npy', encodeNpy(picture));

  const edges = app.panel('Edges');
  await expect(edges).toContainText('u8 [9, 9]');
  await edges.getByRole('application').click();
  await app.setValue('High threshold', 303);
  await expect(edges).toContainText('255 0xff');
  await app.setValue('High threshold', 304);
  await expect(edges).toContainText('0 0x00');
  await expect(app.details.getByRole('heading', { name: 'Weak' })).toBeVisible();
  await app.expectMatches();
});

test('corners go on to be tracked, and the link carries them', async ({ app, stranger }) => {
  await app.open('#/vision?v=1&op=fastCorners&maxCorners=25');
  await expect(app.panel('Corners')).toContainText('The first 25 of 448 corners');
  await expect(app.panel('Ring')).toContainText('a corner of strength');
  await app.button('Track the 25 strongest').click();

  const tally = (of: Playground) => of.panel('Previous frame').getByText('tracked');
  const text = (await tally(app).textContent())!;
  const [tracked, lost] = text.match(/\d+/g)!.map(Number);
  expect(tracked + lost).toBe(25);
  expect(tracked).toBeGreaterThan(20);

  await stranger.open(await app.copyLink());
  await expect(tally(stranger)).toHaveText(text);
});

test('pictures opened one by one become the two frames, and corners found in the first stay', async ({
  app,
}) => {
  // Three bright dots, each a corner.
  const frame = (shift: number) => {
    const picture = createField('u8', [32, 32]);
    for (const at of [8, 15, 22]) picture.data[33 * at + shift] = 255;
    return encodeNpy(picture);
  };
  const openSecond = async () => {
    await expect(app.alert).toContainText('Next frame is missing');
    await app.openFile('two.npy', frame(1));
    await expect(app.panel('Previous frame')).toContainText('u8 [32, 32]');
    await app.expectMatches();
  };
  await app.open('#/vision?v=1&op=blockMatch');
  await app.openFile('one.npy', frame(0));
  await openSecond();

  await app.open('#/vision?v=1&op=fastCorners&maxCorners=2');
  await app.openFile('one.npy', frame(0));
  await expect(app.panel('Corners')).toContainText('The first 2 of 3 corners');
  await app.button('Track the 2 strongest').click();
  await openSecond();
  const tally = await app.panel('Previous frame').getByText('tracked').textContent();
  const [tracked, lost = 0] = tally!.match(/\d+/g)!.map(Number);
  expect(tracked + lost).toBe(2);

  await expect(app.button('Reset Operation')).toHaveCount(0);
  await app.choose('Operation', 'convert');
  await expect(app.panel('Packed bytes')).toContainText('u8 [32, 4]');
});

test("an intrinsic's arguments can be typed, or changed a bit at a time", async ({ app, page }) => {
  await app.open('#/vision?v=1&op=intrinsic&helper=mul24');
  const result = page.getByLabel('result, row 0');
  await page.getByLabel('a, row 0').fill('0x1000003');
  await page.keyboard.press('Enter');
  await expect(result).toHaveText(String(3 * 1080));
  await page.getByTitle('bit 2', { exact: true }).first().click();
  await expect(result).toHaveText(String(7 * 1080));
  await app.expectMatches();
});

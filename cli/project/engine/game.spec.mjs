import {expect, test} from "goldenhour/playwright";

test("the level looks as it was approved", async ({page}) => {
  await page.goto("/");
  await expect(page).toMatchScene("level");
});

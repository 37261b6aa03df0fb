// The README's picture. Claude's program runs the commands and makes the edits; the model is scripted.
import { Repository } from "../../support/repository.ts";
import { expect, test } from "../app.ts";
import { photograph } from "./camera.ts";

const CART = `export function total(prices) {
  return prices.reduce((sum, price) => sum + price, 0);
}
`;
const CART_IN_CENTS = `export function total(prices) {
  const cents = prices.map((price) => Math.round(price * 100));
  return cents.reduce((sum, price) => sum + price, 0) / 100;
}
`;
const CART_TEST = `import assert from "node:assert";
import test from "node:test";
import { total } from "../src/cart.js";

test("adds up the prices", () => assert.equal(total([0.1, 0.2]), 0.3));
`;
const REPORT = `The suite passes again. \`adds up the prices\` was the only failure.

- **Cause:** \`total\` added prices as floats, so 0.10 and 0.20 made \`0.30000000000000004\`.
- **Fix:** it now adds whole cents, and divides once at the end.
- **New test:** an empty cart costs nothing.`;

test.use({ agents: ["claude"], deviceScaleFactor: 2 });

test("a run's page", async ({ app, page, model, rota, world }) => {
  const shop = new Repository(world, "storefront");
  shop.commit({
    "package.json": '{ "type": "module" }\n',
    "src/cart.js": CART,
    "test/cart.test.js": CART_TEST,
  });
  model.script(
    { run: "node --test" },
    { run: "cat src/cart.js" },
    { write: "src/cart.js", content: CART_IN_CENTS },
    { run: "cat test/cart.test.js" },
    {
      write: "test/cart.test.js",
      content: `${CART_TEST}test("an empty cart costs nothing", () => assert.equal(total([]), 0));\n`,
    },
    { run: "node --test" },
    { say: REPORT },
  );
  const name = "Fix failing tests";
  const prompt = "Run the tests and fix what fails. Say what you changed, and why.";
  const on = { schedule: "* * * * *" };
  await rota.add(
    { name, prompt, on, agent: "claude", permissions: "full", "max-runs": 1 },
    shop.path,
  );
  await rota.waitForRun(name, "succeeded");
  expect(model.requests.flatMap(({ toolResults }) => toolResults).at(-1)).toContain("pass 2");

  await app.open(name);
  await app.link("Succeeded").click();
  await app.transcript.getByRole("button", { name: "Write src/cart.js" }).click();
  await expect(app.transcript).toContainText("Math.round");
  await photograph(page, "readme", { width: 1120, height: 700 });
  await expect(page.locator("body")).not.toContainText(world.root, { useInnerText: true });
});

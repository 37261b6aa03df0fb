// Secrets, connections and API tokens in Settings.
import { Keyring } from "../support/keyring.ts";
import { expect, test } from "./app.ts";

const VALUE = "a value to keep";

test.describe("with a keyring", () => {
  test.use({
    world: async ({ world }, use) => {
      await (await Keyring.bus(world)).start();
      await use(world);
    },
  });

  test("a secret is kept through an edit, is masked in a run, and stays while in use", async ({
    app,
    page,
    rota,
  }) => {
    await app.settings("Secrets and connections");
    await app.button("Add secret").click();
    await app.field("Name").fill("KEY");
    await app.field("Value").fill(`${VALUE}\n`);
    await app.confirm("Save");
    await app.button("Edit KEY").click();
    await expect(app.field("Value")).toBeEmpty();
    await app.field("Also give it to runs that outside text started").check();
    await app.confirm("Save");
    await expect(app.item("KEY")).toContainText(/For outside text too.*In the keyring/);

    await rota.add({
      name: "Print",
      run: 'echo "$KEY is $(printf %s "$KEY" | wc -c) long"',
      secrets: ["KEY"],
    });
    await expect(app.item("KEY")).toContainText("Used by the automation “Print”");
    await app.button("Remove KEY").click();
    await app.confirm("Remove");
    await expect(app.alert).toContainText("KEY is used by");
    await page.keyboard.press("Escape");
    await app.runNow("Print");
    await expect(app.transcript).toContainText(`*** is ${VALUE.length} long`);
  });
});

test("with no keyring the cause is given, and a file serves a connection instead", async ({
  app,
  host,
  world,
}) => {
  await app.settings("Secrets and connections");
  await app.button("Add secret").click();
  await app.field("Name").fill("KEY");
  await app.field("Value").fill(VALUE);
  await app.confirm("Save");
  await expect(app.alert).toContainText(/keyring/i);
  await app.choice("File").click();
  await app.field("Path").fill(world.write("key", VALUE));
  await app.confirm("Save");
  await expect(app.item("KEY")).toContainText("Read from");

  await app.button("Add connection").click();
  await app.field("Name").fill("github");
  await app.confirm("Save");
  await expect(app.alert).toContainText("github already");
  await app.field("Name").fill("tracker");
  await app.field("KEY").check();
  await app.button("Add MCP server").click();
  await app.field("Command").fill("node 'my server.js'");
  await app.confirm("Save");
  await app.item("tracker").getByRole("button", { name: "Check" }).click();
  await expect(app.item("tracker")).toContainText(/A run could have it now.*Variables: KEY/);
  expect(await host.api("connections.list")).toContainEqual(
    expect.objectContaining({
      servers: [{ kind: "stdio", name: "tracker", command: ["node", "my server.js"], env: {} }],
    }),
  );
  await app.item("github").getByRole("button", { name: "Check" }).click();
  await expect(app.item("github")).toContainText(/gh is not installed/i);

  await app.button("Remove tracker").click();
  await app.confirm("Remove");
  await expect(app.item("tracker")).toBeHidden();
});

test("a token is shown once, has its role, and stops working when revoked", async ({
  app,
  page,
  host,
}) => {
  await app.settings("API tokens");
  await app.button("Issue token").click();
  await app.field("Name").fill("ci");
  await app.confirm("Issue");
  const token = await app.region("API tokens").locator("code").innerText();
  const status = async (method: string, body = {}) => {
    const headers = { authorization: `Bearer ${token}`, "content-type": "application/json" };
    return (
      await fetch(`${host.origin}/api/${method}`, {
        method: "POST",
        headers,
        body: JSON.stringify(body),
      })
    ).status;
  };
  expect(await status("runs.list")).toBe(200);
  expect(await status("tokens.revoke", { name: "ci" })).toBe(403);

  await app.button("Done").click();
  await expect(page.getByText(token)).toBeHidden();
  await expect(app.item("ci")).toContainText("View-only");
  await app.button("Revoke").click();
  await app.confirm("Revoke");
  await expect(app.item("ci")).toBeHidden();
  expect(await status("runs.list")).toBe(401);
});

// A newcomer's way to a first run, through the real window.
import { mkdir, writeFile } from "node:fs/promises";
import { join } from "node:path";
import { expect, test } from "../support/desktop.ts";

const button = (name: string) => `//button[normalize-space()="${name}" or @aria-label="${name}"]`;
const link = (name: string) => `//a[normalize-space()="${name}"]`;
const field = (label: string) => `//*[@id=//label[.="${label}"]/@for]`;

const SCRIPT = `echo "Looking round"; until test -e ~/go; do sleep 0.05; done; echo Tidy > notes.txt`;

test("an automation made in the window runs when due, and shows its work", async ({
  window,
  repo,
  rota,
  world,
}, info) => {
  const checkout = repo.state();
  await window.click(button("Add project"));
  await window.type(field("Folder"), repo.path);
  await window.click(button("Add"));

  await window.click(link("New automation"));
  await window.type(field("Name"), "Tidy up");
  await window.click(button("Shell script"));
  await window.type(field("Script"), SCRIPT);
  await window.click(button("Custom"));
  await window.type('//*[@aria-label="Interval"]', "2");
  await window.click('//*[@aria-label="Unit"]/option[.="seconds"]');
  await window.click(button("Create automation"));

  await window.shows("Running");
  await window.click(button("Pause"));
  // The notice moves the table down, so a click aimed earlier would miss.
  await window.shows("Paused by you");
  await window.click(link("Running"));
  await window.shows(/^Looking round$/m);
  world.write(join(world.home, "go"), "");
  await window.shows("Succeeded");
  await window.shows(/^notes\.txt$/m);
  await writeFile(info.outputPath("run.png"), await window.screenshot());

  const run = await rota.waitForRun("Tidy up", "succeeded");
  expect(run).toMatchObject({ trigger: "schedule", changed_files: ["notes.txt"] });
  expect(repo.state()).toBe(checkout);
});

test("Browse asks for a folder in the system's dialog", async ({ window, desktop, world }) => {
  // Empty, because the dialog completes a path with what is inside it.
  const folder = join(world.root, "my notes");
  await mkdir(folder);
  await window.click(button("Add project"));
  await window.click(button("Browse"));
  await desktop.chooseFolder(folder, "Choose a project folder");
  await expect
    .poll(() => window.evaluate('return document.querySelector("[role=dialog] input").value'))
    .toBe(folder);
});

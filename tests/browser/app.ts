// The browser suite's `test`: a page that shows a running host, and fails on any error of its own.
import type { Page } from "@playwright/test";
import { test as base, expect } from "../support/fixtures.ts";

export class App {
  readonly #page: Page;

  constructor(page: Page) {
    this.#page = page;
  }

  button(name: string) {
    return this.#page.getByRole("button", { name, exact: true });
  }

  link(name: string) {
    return this.#page.getByRole("link", { name, exact: true });
  }

  field(label: string) {
    return this.#page
      .getByLabel(label, { exact: true })
      .and(this.#page.locator("input, textarea, select"));
  }

  choice(name: string | RegExp) {
    return this.#page.getByRole("radio", { name, exact: true });
  }

  region(name: string) {
    return this.#page.getByRole("region", { name, exact: true });
  }

  /** A value in a list of named values. */
  fact(name: string) {
    return this.#page.locator(`dt:text-is("${name}") + dd`);
  }

  rows(table: string) {
    return this.#page.getByRole("table", { name: table }).locator("tbody tr");
  }

  get alert() {
    return this.#page.getByRole("alert");
  }

  get transcript() {
    return this.#page.getByRole("log", { name: "Transcript" });
  }

  answerTo(method: string) {
    return this.#page.waitForResponse(`**/api/${method}`);
  }

  /** Follows a link of the sidebar. */
  async go(name: string): Promise<void> {
    await this.#page.getByRole("navigation").getByRole("link", { name }).click();
  }

  async open(automation: string): Promise<void> {
    await this.go("Automations");
    await this.link(automation).click();
    await expect(this.#page.getByRole("heading", { level: 1 })).toHaveText(automation);
  }

  async unfold(title: string): Promise<void> {
    await this.#page.locator("summary").getByText(title, { exact: true }).click();
  }

  /** Goes ahead with the open dialog. */
  async confirm(verb: string): Promise<void> {
    await this.#page.getByRole("dialog").getByRole("button", { name: verb, exact: true }).click();
  }

  /** Ends on the run's page. */
  async runNow(automation: string): Promise<void> {
    await this.open(automation);
    await this.button("Run now").click();
    await this.confirm("Start run");
  }
}

export const test = base.extend<{ app: App }>({
  locale: "en-GB",
  timezoneId: "UTC",
  app: async ({ page, host }, use) => {
    const errors: string[] = [];
    page.on("pageerror", (error) => errors.push(error.message));
    page.on("console", (message) => {
      if (message.text().includes("Content Security Policy")) errors.push(message.text());
    });
    await page.goto(host.url);
    await use(new App(page));
    expect(errors, "errors in the page").toEqual([]);
  },
});

export { expect };

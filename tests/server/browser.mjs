// Real Chromium, on a small laptop's screen.
import assert from "node:assert/strict";
import {existsSync} from "node:fs";
import {delimiter, join} from "node:path";
import {chromium} from "playwright-core";

export async function launch() {
    const executablePath = process.env.PATH.split(delimiter).map((folder) => join(folder, "chromium")).find(existsSync);
    assert.ok(executablePath, "these tests need `chromium` in PATH");
    return chromium.launch({executablePath, args: ["--disable-gpu", "--disable-quic"]});
}

/** A tab of a new profile. `faults` collects its exceptions, and what it tried to load or run and should not have. */
export async function visit(browser, link, options = {}) {
    const context = await browser.newContext({viewport: {width: 1280, height: 720}, locale: "en-GB", ...options});
    context.setDefaultTimeout(Number(process.env.CLINIC_PAGE_PATIENCE ?? 120) * 1000);
    const page = await context.newPage();
    page.faults = [];
    page.on("pageerror", (error) => page.faults.push(error.message));
    page.on("console", (message) => /Content Security/.test(message.text()) && page.faults.push(message.text()));
    page.on("request", (request) => {
        if (new URL(request.url()).origin !== new URL(link).origin) page.faults.push(request.url());
    });
    page.on("dialog", (dialog) => {
        if (dialog.type() !== "beforeunload") page.faults.push(`a script said ${dialog.message()}`);
        return dialog.accept();
    });
    await page.goto(link);
    return page;
}

export const press = (page, name) => page.getByRole("button", {name, exact: true}).last().click();
export const sees = (page, selector, hasText) => page.locator(selector, {hasText}).first().waitFor();
export const editor = (page) => page.locator(".source-pane .cm-content");

export async function replaceProgram(page, text) {
    await editor(page).focus();
    await page.keyboard.press("Control+a");
    await page.keyboard.insertText(text);
}

export async function typeAtTop(page, text) {
    await editor(page).focus();
    await page.keyboard.press("Control+Home");
    await page.keyboard.insertText(text);
}

export async function downloaded(page, action) {
    const [download] = await Promise.all([page.waitForEvent("download"), action()]);
    return download.path();
}

// One learner in Chromium, from the first page to a passed lesson.
import assert from "node:assert/strict";
import {existsSync, writeFileSync} from "node:fs";
import {join} from "node:path";
import {after, before, test} from "node:test";

import {editor, launch, press, replaceProgram, sees, typeAtTop, visit} from "./browser.mjs";
import {clinic, eventually, firstFix, firstLesson, read, Server, source, workspace} from "./harness.mjs";

const home = workspace();
const server = new Server([], home);
const file = join(home, firstLesson);
const listed = () => JSON.parse(clinic(["list", "--json"], home).said);
const isDone = () => listed().find((lesson) => lesson.id === "byte-count").done;
let browser, page;

before(async () => {
    browser = await launch();
    page = await visit(browser, (await server.start()).link);
});
after(async () => {
    await browser.close();
    await server.stop();
});

test("the first page leads to the first lesson, whose finding is marked at its line", async () => {
    await sees(page, ".chapter", "Only the first sums are right");
    assert.equal(await page.locator(".chapter li").count(), listed().length);
    await page.getByRole("link", {name: /^Start:/}).press("Enter");
    await sees(page, "#panel-lesson", "I add ten pairs of numbers");
    await sees(page, ".cm-line.fault.error", "c[i] = a[i] + b[i]");
    await sees(page, ".cm-line.fault.info", "cudaMemcpy(dev_a");
    await sees(page, ".tok-cuda", "__global__");
});

test("the result has the report's picture, which works by keyboard, and withholds the remedy", async () => {
    await page.getByRole("tab", {name: "Solution"}).click();
    await page.getByRole("tab", {name: "Result"}).click();
    const figure = page.locator("#panel-check figure").first();
    const before = await figure.locator(".selection").textContent();
    await figure.locator(".drawing").press("Home");
    assert.notEqual(await figure.locator(".selection").textContent(), before);
    assert.doesNotMatch(await page.locator("#panel-check").textContent(), /Multiply by/);
    assert.equal(await page.locator(".comparison").count(), 0, "the solution waits to be asked for");
    await press(page, "uninitialized");
    await sees(page, "dialog h1", /uninitiali[sz]ed/i);
    await page.keyboard.press("Escape");
});

test("hints come one at a time, and count as the terminal's", async () => {
    await page.getByRole("tab", {name: "Lesson"}).click();
    await page.keyboard.press("ArrowRight");
    await sees(page, "#panel-primer", "Check every status");
    await page.keyboard.press("ArrowRight");
    await press(page, "Show hint 1 of 3");
    await sees(page, "#panel-hints", "The kernel is fine");
    assert.doesNotMatch(await page.content(), /Its third argument/);
    assert.match(clinic(["hint", "byte-count"], home).said, /Hint 2 of 3/);
});

test("Run shows what main prints", async () => {
    await editor(page).press("Control+Enter");
    await sees(page, "#panel-run .console", "1 + 10 = 11");
});

test("saving the fix passes the lesson, in the terminal's own file and progress", async () => {
    assert.equal(isDone(), false);
    await replaceProgram(page, firstFix());
    await page.keyboard.press("Control+s");
    await sees(page, ".verdict.good", "Passed");
    await sees(page, "header .progress", /^1 of/);
    assert.equal(await page.locator(".cm-line.fault").count(), 0);
    assert.equal(read(file), firstFix());
    assert.equal(isDone(), true);
    await press(page, "Read the explanation");
    await sees(page, "#panel-solution .cm-deletedChunk", "cudaMemcpy(dev_a, a, n,");
    await sees(page, "#panel-solution", "Why it broke");
});

test("another editor's change is loaded, or is shown before it can be replaced", async () => {
    writeFileSync(file, `// from outside\n${firstFix()}`);
    await sees(page, ".source-pane .cm-line", "// from outside");

    await page.context().setOffline(true);
    await typeAtTop(page, "// typed here\n");
    await sees(page, ".banner", "No connection");
    writeFileSync(file, `// from outside again\n${firstFix()}`);
    await page.context().setOffline(false);
    await sees(page, ".banner", "Nothing has been overwritten");
    await page.reload();
    await press(page, "Compare");
    await sees(page, "dialog .cm-deletedChunk", "from outside again");
    assert.match(read(file), /^\/\/ from outside again/);
    await press(page, "Keep mine");
    await eventually("the page's version is saved", () => read(file).startsWith("// typed here"));
});

test("Reset puts the original back and keeps a copy", async () => {
    await press(page, "Reset");
    await press(page, "Reset");
    await sees(page, ".cm-line.fault.error", "c[i] = a[i] + b[i]");
    assert.equal(read(file), read(source, firstLesson));
    assert.match(read(`${file}.1.bak`), /^\/\/ typed here/);
    assert.equal(isDone(), false);
});

test("Step through shows who touched each cell between two barriers", async () => {
    await page.getByRole("link", {name: "Playground"}).click();
    await sees(page, ".toolbar", "playground.cu");
    await press(page, "Step through");
    await sees(page, ".trace .caption", "Step 1 of 6");
    await press(page, "Next step");
    await press(page, "Next step");
    await sees(page, ".step-lines", "partial[t] += partial[t + half]");
    await page.locator('.array [data-index="5"]').first().click();
    await sees(page, ".story h3", "partial[5]");
    const story = await page.locator(".story li > span").allTextContents();
    assert.deepEqual(story, ["Before this step: last written by thread 5 in step 2", "Thread 1 reads it"]);
    assert.equal(await page.locator(".array .clash").count(), 0);

    const playground = read(source, "common/server/data/playground.cu");
    await replaceProgram(page, playground.replace("        __syncthreads();\n", ""));
    await press(page, "Step through");
    await sees(page, ".trace .caption", "Step 1 of 2");
    await press(page, "Next step");
    assert.equal(await page.locator(".array .clash").count(), 7);
});

test("the playground runs any program, and what it prints stays text", async () => {
    await replaceProgram(page, '#include <cstdio>\nint main() { puts("<img src=x onerror=alert(1)>"); return 3; }\n');
    await press(page, "Run");
    await sees(page, ".console", "<img src=x onerror=alert(1)>");
    await sees(page, ".status", "status 3");
    await replaceProgram(page, "#error <img src=x onerror=alert(2)>\n");
    await page.keyboard.press("Control+s");
    await sees(page, ".remark.error", "<img src=x onerror=alert(2)>");
    assert.equal(await page.locator("main img:not(.cm-widgetBuffer)").count(), 0);
    assert.ok(existsSync(join(home, "playground.cu")));
});

test("an endless loop can be stopped", async () => {
    await replaceProgram(page, "int main() { for (volatile int turn = 0;;) turn = 1; }\n");
    await page.keyboard.press("Control+Enter");
    await press(page, "Stop");
    await sees(page, ".status", "Stopped");
});

test("it follows the browser's language and theme, and each can be changed", async () => {
    const other = await visit(browser, `${server.link}#lesson/byte-count`, {locale: "zh-CN", colorScheme: "dark"});
    const background = () => other.evaluate(() => getComputedStyle(document.body).backgroundColor);
    await sees(other, "#panel-lesson h1", /\p{Script=Han}/u);
    await sees(other, ".toolbar", "检查");
    assert.equal(await background(), "rgb(18, 21, 26)");
    await press(other, "浅色或深色");
    assert.equal(await background(), "rgb(255, 255, 255)");
    await press(other, "English");
    await sees(other, "#panel-lesson h1", "Only the first sums are right");
    assert.equal(await background(), "rgb(255, 255, 255)");
    assert.deepEqual(other.faults, []);
});

test("a wrong link says so", async () => {
    await sees(await visit(browser, `${server.link}0`), "[role=alert]", "This link is wrong");
});

test("nothing failed in the page, came from another host or ran off a small screen", async () => {
    assert.deepEqual(page.faults, []);
    await page.setViewportSize({width: 1024, height: 600});
    await page.goto(`${server.link}#lesson/byte-count`);
    await sees(page, ".status", "Not yet");
    for (const control of await page.locator("header > *, [role=tab], .toolbar > *, .status").all()) {
        const {x, y, width, height} = await control.boundingBox();
        assert.ok(x + width <= 1024 && y + height <= 600 && height < 50, await control.textContent());
    }
});

// A class in Chromium, from its links to a filled gradebook, through a server that is killed on the way.
import assert from "node:assert/strict";
import {copyFileSync} from "node:fs";
import {join} from "node:path";
import {after, before, test} from "node:test";

import {downloaded, editor, launch, press, replaceProgram, sees, typeAtTop, visit} from "./browser.mjs";
import {clinic, eventually, firstFix, gradebook, Lab, mendBonus, read} from "./harness.mjs";

const lab = new Lab({more: "diagnosis = true"});
const stored = async (id, lesson) => (await lab.student(id).ask("GET", `lessons/${lesson}/file`)).text;
const rowOf = (name) => teacher.locator("tbody tr", {hasText: name});
let browser, teacher, first, second;

before(async () => {
    browser = await launch();
    teacher = await visit(browser, (await lab.start()).link);
});
after(async () => {
    await browser.close();
    await lab.stop();
});

test("the teacher sees the roster, and downloads the links", async () => {
    await sees(teacher, "tbody", "<img src=x onerror=alert(1)>");
    assert.equal(await teacher.locator("tbody tr").count(), 4);
    assert.ok(!teacher.url().includes(lab.teacher.secret), "a projector would show the secret");
    await press(teacher, "Links");
    const list = read(await downloaded(teacher, () => press(teacher, "Download links.csv")));
    assert.equal(list, read(lab.cwd, "data/links.csv"));
    assert.match(list, /^id,name,link\n101,"A, Student",http:\/\/127\.0\.0\.1:\d+\/learn\/[0-9a-f]{32}\n/);
    first = await visit(browser, lab.linkOf("101"));
    second = await visit(browser, lab.linkOf("102"));
});

test("a student passes a lesson, and the board shows it", async () => {
    await first.getByRole("link", {name: /^Start:/}).click();
    await sees(first, ".status", "Not yet");
    assert.equal(await first.getByRole("tab", {name: "Solution"}).count(), 0);
    await first.getByLabel("Your diagnosis").fill("It counted elements, not bytes.");
    await replaceProgram(first, firstFix());
    await first.keyboard.press("Control+s");
    await sees(first, ".verdict.good", "Passed");
    await rowOf("A, Student").getByLabel(/done, 1 attempt, 0 hints/).waitFor();
});

test("the board shows a failed attempt, a hint and a call for help", async () => {
    await second.getByRole("link", {name: /^Start:/}).click();
    await second.getByRole("tab", {name: "Hints"}).click();
    await press(second, "Show hint 1 of 1");
    await typeAtTop(second, "// a first try\n");
    await second.keyboard.press("Control+s");
    await sees(second, "#panel-check .verdict.bad", "Not yet");
    await press(second, "Ask for help");
    await second.getByLabel(/What is the trouble/).fill("<b>lost</b>");
    await press(second, "Ask for help");

    await rowOf("B, Student").getByLabel(/: 1 attempt, 1 hint/).waitFor();
    await rowOf("B, Student").getByText("uninitialized").waitFor();
    await sees(teacher, "aside .card", "met by 1 student, 1 still");
    await sees(teacher, ".need q", "<b>lost</b>");
    await teacher.locator(".need a").click();
    await sees(teacher, ".student .cm-changedLine", "// a first try");
    await sees(teacher, ".student .list button", "uninitialized");
    await teacher.getByRole("link", {name: "Board"}).click();
    await press(teacher, "Helped");
    await sees(teacher, "aside", "Nobody is stuck");
});

test("work is saved as it is typed, and outlives a reload and a killed server", async () => {
    await first.getByRole("link", {name: "Next lesson"}).last().click();
    await sees(first, ".toolbar", "bonus.cu");
    const own = await stored("101", "add-bonus");
    assert.notEqual(own, await stored("102", "add-bonus"), "each student has a variant");
    await typeAtTop(first, "// before the kill\n");
    await eventually("a save that nobody asked for", async () => (await stored("101", "add-bonus")) !== own);
    await first.reload();
    await sees(first, ".source-pane .cm-line", "// before the kill");

    const links = read(lab.cwd, "data/links.csv");
    await lab.stop("SIGKILL");
    await replaceProgram(first, `// while it was down\n${mendBonus(own)}`);
    await first.keyboard.press("Control+s");
    await sees(first, ".banner", "No connection");
    await typeAtTop(second, "// in a tab that is then closed\n");
    await sees(second, ".banner", "No connection");
    await second.goto("about:blank");
    await sees(teacher, ".banner", "cannot be reached");

    await lab.start();
    assert.equal(read(lab.cwd, "data/links.csv"), links);
    await sees(first, ".verdict.good", "Passed");
    assert.match(await stored("101", "add-bonus"), /^\/\/ while it was down/);
    await second.goto(lab.linkOf("102"));
    await eventually("the draft is sent", async () => (await stored("102", "byte-count")).includes("then closed"));
    assert.match(await stored("102", "byte-count"), /a first try/);
    await teacher.reload();
    await rowOf("A, Student").getByText("finished").waitFor();
});

test("a student hands in, and downloads files that `clinic grade` reads", async () => {
    await press(first, "Hand in");
    await sees(first, "dialog", "You have passed 2 of 2");
    await press(first, "Hand in");
    await sees(first, ".class-bar", "Handed in");
    copyFileSync(await downloaded(first, () => press(first, "Download")), join(lab.cwd, "own.zip"));
    const graded = clinic("grade own.zip --assignment lab.toml --student 101 --out own".split(" "), lab.cwd);
    assert.match(graded.said, /a mean of 20.0 of 20/);
    assert.match(read(lab.cwd, "own/results.json"), /It counted elements/);

    await typeAtTop(first, "#error spoilt after handing in\n");
    await editor(first).press("Control+s");
    await sees(first, ".class-bar", "Changed since you handed in");
});

test("the teacher replaces a link, and the work stays", async () => {
    const old = lab.linkOf("102");
    await rowOf("B, Student").getByRole("link", {name: "B, Student"}).click();
    await press(teacher, "Replace link");
    await press(teacher, "Replace link");
    const link = await teacher.getByRole("textbox", {name: "The new link"}).inputValue();
    await press(teacher, "Close");
    assert.equal(link, lab.linkOf("102"));
    assert.equal((await second.goto(`${old}?again`)).status(), 403);
    await second.goto(`${link}#lesson/byte-count`);
    await sees(second, ".source-pane .cm-line", "// a first try");
    await replaceProgram(second, firstFix());
    await second.keyboard.press("Control+s");
    await sees(second, ".verdict.good", "Passed");
});

test("the teacher sets a due time, which the students see", async () => {
    await press(teacher, "No due time");
    await teacher.getByLabel(/In your own time zone/).fill("2999-01-02T03:04");
    await press(teacher, "Save");
    await sees(teacher, "header", "Due 2 Jan, 03:04");
    await second.reload();
    await sees(second, ".class-bar", "Due 2 Jan, 03:04");
});

test("one action grades the class and downloads the filled gradebook", async () => {
    await press(teacher, "Grade the class");
    const filled = read(await downloaded(teacher, () => press(teacher, "Grade the class")));
    assert.equal(filled, gradebook.replace("a,Lab 1,", "a,Lab 1,20").replace("b,Lab 1,", "b,Lab 1,10"));
    const again = "grade data/submissions --assignment lab.toml --roster roster.csv --gradebook roster.csv --out cli";
    assert.equal(clinic(again.split(" "), lab.cwd).status, 0);
    assert.equal(read(lab.cwd, "cli/gradebook-filled.csv"), filled);
    assert.match(read(await downloaded(teacher, () => press(teacher, "Download all results"))), /class\.html/);
    assert.deepEqual([teacher, first, second].flatMap((page) => page.faults), []);
});

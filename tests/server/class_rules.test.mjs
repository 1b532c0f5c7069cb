// What counts for the mark, who is stuck, and what a restart keeps or refuses.
import assert from "node:assert/strict";
import {copyFileSync, existsSync, mkdirSync, readFileSync, rmSync, writeFileSync} from "node:fs";
import {join} from "node:path";
import {test} from "node:test";

import {Client, clinic, firstFix, Lab, mendBonus, read, sleep, source} from "./harness.mjs";

const now = () => Math.floor(Date.now() / 1000);
const roster = "id,name\nann,A\nbob,B\ncat,C\ndan,=1+1\n";

async function started(context, options) {
    const lab = await new Lab({roster, ...options}).start();
    context.after(() => lab.stop());
    return lab;
}

async function letDuePass(lab) {
    await lab.teacher.ask("PUT", "due", {due: now() + 1});
    await sleep(2100);
}

function refusal(lab, ...more) {
    const {status, said} = clinic(["serve", "--port", "0", ...lab.words, ...more], lab.cwd);
    assert.equal(status, 2, said);
    return said;
}

test("the server's due time decides what is graded", async (context) => {
    const lab = await started(context);
    const [ann, bob, cat, dan] = ["ann", "bob", "cat", "dan"].map((id) => lab.student(id));
    // ann hands in, and then begins the second lesson. bob never hands in. cat and dan are late.
    await ann.edit("byte-count", firstFix());
    await ann.ask("POST", "hand-in", {});
    await ann.edit("byte-count", "spoilt");
    await ann.edit("add-bonus", mendBonus);
    await bob.edit("byte-count", firstFix());
    await cat.edit("byte-count", (text) => `// begun\n${text}`);
    await letDuePass(lab);
    await bob.edit("byte-count", "spoilt");
    await bob.edit("byte-count", "spoilt again");
    await cat.edit("byte-count", firstFix());
    await dan.edit("byte-count", firstFix());
    assert.equal((await cat.send("POST", "hand-in", {accepts_lateness: true})).status, 403);
    await lab.teacher.ask("PUT", "extension", {id: "dan", minutes: 30});
    await dan.ask("POST", "hand-in", {});

    const marks = await lab.grade();
    assert.deepEqual(["ann", "bob", "cat", "dan"].map((id) => marks[id].score), [20, 10, 0, 10]);
    assert.equal(marks.ann.name, "A");
    assert.ok(Object.values(marks).every((student) => !student.late));
});

test("late work is taken at the assignment's price, and only late work pays it", async (context) => {
    const lab = await started(context, {more: "due = 2999-01-01T00:00:00Z\nlate_penalty = 30"});
    assert.equal((await lab.teacher.ask("GET", "board")).due, Date.UTC(2999, 0, 1) / 1000);
    const [ann, bob] = [lab.student("ann"), lab.student("bob")];
    await ann.edit("byte-count", firstFix());
    await letDuePass(lab);
    await bob.edit("byte-count", firstFix());
    assert.equal((await bob.send("POST", "hand-in", {})).status, 409);
    for (const student of [ann, bob]) await student.ask("POST", "hand-in", {accepts_lateness: true});
    const marks = await lab.grade();
    assert.deepEqual([marks.ann.score, marks.ann.late, marks.bob.score, marks.bob.late], [10, false, 7, true]);
});

test("failing again and again is being stuck, and progress ends it", async (context) => {
    const lab = await started(context);
    const ann = lab.student("ann");
    const onBoard = async () => (await lab.teacher.ask("GET", "board")).students[0];
    await ann.ask("POST", "lessons/byte-count/open");
    await ann.check("byte-count");
    assert.equal((await onBoard()).lessons["byte-count"].attempts, 0);
    for (let attempt = 0; attempt < 6; ++attempt) {
        assert.equal((await onBoard()).is_stuck, false);
        await ann.edit("byte-count", `#error ${attempt}\n`);
        await ann.check("byte-count");
        await ann.check("byte-count");
    }
    const {is_stuck, lessons: {"byte-count": {attempts, kind}}} = await onBoard();
    assert.deepEqual([is_stuck, attempts, kind], [true, 6, "compile-error"]);
    await ann.edit("byte-count", firstFix());
    await ann.check("byte-count");
    assert.equal((await onBoard()).is_stuck, false);

    await ann.ask("POST", "lessons/byte-count/reset");
    const {versions} = await lab.teacher.ask("GET", "work?id=ann&lesson=byte-count");
    assert.equal(await lab.teacher.ask("GET", `version?number=${versions[0].number}`), firstFix());
});

test("a restart keeps links and work, and follows the roster", async (context) => {
    const lab = await started(context);
    const [ann, bob, teacher] = [lab.student("ann"), lab.student("bob"), lab.teacher];
    await bob.edit("add-bonus", "his work");
    assert.doesNotMatch(read(lab.cwd, "data/links.csv"), /,"?=1/, "a spreadsheet would run that name");
    assert.match(refusal(lab), /another server is using/);
    const restartWith = async (text) => {
        assert.equal(await lab.stop(), 0);
        lab.write("roster.csv", text);
        await lab.start();
    };

    // As a spreadsheet saves "Unicode text".
    const tabbed = read(lab.cwd, "data/links.csv").replaceAll(",", "\t");
    lab.write("data/links.csv", Buffer.from(`\ufeff${tabbed}`, "utf16le"));
    await restartWith("id,name\neve,E\nann,A\n");
    assert.equal(lab.linkOf("ann"), ann.link);
    assert.deepEqual((await teacher.ask("GET", "board")).students.map(({id}) => id), ["eve", "ann"]);
    await lab.student("eve").ask("GET", "course");
    assert.equal((await bob.send("GET", "course")).status, 401);

    rmSync(join(lab.cwd, "data/links.csv"));
    await restartWith(roster);
    await ann.ask("GET", "course");
    const back = new Client(await teacher.ask("POST", "link", {id: "bob"}));
    assert.equal((await back.ask("GET", "lessons/add-bonus/file")).text, "his work");
    assert.match(lab.log, /links.csv has lost 4/);

    await lab.stop();
    const assignment = read(lab.cwd, "lab.toml");
    lab.write("lab.toml", assignment.replace("PRIVATE words", "another seed"));
    assert.match(refusal(lab), /other variants of add-bonus/);
    lab.write("lab.toml", assignment.replace(/lessons = .*/, 'lessons = ["byte-count"]').replace("true", "false"));
    assert.match(refusal(lab), /other lessons/);

    lab.write("lab.toml", assignment);
    const store = readFileSync(join(lab.cwd, "data/class.sqlite"));
    const userVersionOffset = 60;
    assert.equal(store.readInt32BE(userVersionOffset), 1);
    store.writeInt32BE(2, userVersionOffset);
    writeFileSync(join(lab.cwd, "data/class.sqlite"), store);
    assert.match(refusal(lab), /later version/);
    lab.write("data/class.sqlite", "This is some other file, and it is long enough to have a header.".repeat(9));
    assert.match(refusal(lab), /left as it is/);
});

test("a store of format 1 opens whole", async (context) => {
    const lab = new Lab({roster});
    mkdirSync(join(lab.cwd, "data"));
    copyFileSync(join(source, "tests/server/format-1.sqlite"), join(lab.cwd, "data/class.sqlite"));
    await lab.start();
    context.after(() => lab.stop());
    const {due, students: [ann]} = await lab.teacher.ask("GET", "board");
    assert.deepEqual([due, ann.help_note, ann.lessons["byte-count"].done], [32_000_000_000, "a note", true]);
    const {text, versions} = await lab.teacher.ask("GET", "work?id=ann&lesson=byte-count");
    assert.match(text, /^\/\/ stored with format 1/);
    assert.deepEqual(versions.map(({reason}) => reason), ["hand-in", "check"]);
});

test("it does not start without a sandbox, or with what it cannot use", () => {
    const lab = new Lab({roster});
    assert.match(refusal(lab, "--isolation", "none"), /needs a sandbox/);
    assert.ok(!existsSync(join(lab.cwd, "data")));
    assert.match(refusal(lab, "--url", "lab.example"), /--url takes/);
    assert.match(refusal(lab, "--listen", "everywhere"), /numeric address/);
    lab.write("roster.csv", "id,name\nann,A\nann,B\n");
    assert.match(refusal(lab), /roster.csv:3/);

    const other = new Lab({roster});
    mkdirSync(join(other.cwd, "data/submissions"), {recursive: true});
    assert.match(refusal(other), /not ours/);
    assert.match(clinic(["serve", "--class", "lab.toml"], lab.cwd).said, /needs --roster/);
    assert.match(clinic(["serve", "--port", "70000"], lab.cwd).said, /0 to 65535/);
});

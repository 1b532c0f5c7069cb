// One learner's files, as other editors save them.
import assert from "node:assert/strict";
import {lstatSync, readFileSync, rmSync, symlinkSync, writeFileSync} from "node:fs";
import {dirname, join} from "node:path";
import {after, before, test} from "node:test";

import {Client, clinic, firstFix, firstLesson, read, Server, source, workspace} from "./harness.mjs";

const home = workspace();
const server = new Server([], home);
const file = join(home, firstLesson);
const path = "lessons/byte-count/file";
let learner;

before(async () => learner = new Client((await server.start()).link));
after(() => server.stop());

test("the address is on loopback, and ends in a secret", async () => {
    assert.match(server.link, /^http:\/\/127\.0\.0\.1:\d+\/learn\/[0-9a-f]{32}$/);
    assert.equal((await new Client(`${server.link}0`).send("GET", "course")).status, 401);
    assert.match(clinic(["serve", "--port", server.port], home).said, /Choose another with --port/);
});

test("a save never replaces an edit that the page has not seen", async () => {
    const {revision: base} = await learner.ask("GET", path);
    writeFileSync(file, "from another editor");
    const {status, json} = await learner.send("PUT", path, {text: "from the page", base});
    assert.deepEqual([status, json.text, read(file)], [409, "from another editor", "from another editor"]);
});

test("Windows's line ends and byte-order mark are kept", async () => {
    writeFileSync(file, "\ufeffone\r\ntwo\r\n");
    assert.equal((await learner.ask("GET", path)).text, "one\ntwo\n");
    assert.equal((await learner.edit("byte-count", (text) => `${text}three\n`)).copy, "");
    assert.equal(read(file), "\ufeffone\r\ntwo\r\nthree\r\n");
});

test("a file in another encoding is copied before the page saves over it", async () => {
    const inGbk = Buffer.from([0x2f, 0x2f, 0xc1, 0xb7, 0xcf, 0xb0, 0x0a]);
    for (const bytes of [inGbk, Buffer.from("\ufeff// 练习\n", "utf16le")]) {
        writeFileSync(file, bytes);
        const {copy} = await learner.edit("byte-count", (text) => `${text}more\n`);
        assert.deepEqual(readFileSync(join(dirname(file), copy)), bytes);
    }
    assert.equal(read(file), "// 练习\nmore\n");
});

test("a link stays a link, and a missing file is the original", async () => {
    rmSync(file);
    assert.equal((await learner.ask("GET", path)).text, read(source, firstLesson));
    writeFileSync(join(home, "elsewhere.cu"), "");
    symlinkSync(join(home, "elsewhere.cu"), file);
    await learner.edit("byte-count", firstFix());
    assert.ok(lstatSync(file).isSymbolicLink());
    assert.equal(read(home, "elsewhere.cu"), firstFix());
    rmSync(file);
});

test("a header beside the file is found, and the last hint brings the remedy", async () => {
    writeFileSync(join(dirname(file), "mine.cuh"), "// Nothing yet.\n");
    await learner.edit("byte-count", (text) => `#include "mine.cuh"\n${text}`);
    assert.doesNotMatch((await learner.check("byte-count")).faults[0].html, /Multiply by/);
    for (let hint = 0; hint < 3; ++hint) await learner.ask("POST", "lessons/byte-count/hint");
    assert.match((await learner.check("byte-count")).faults[0].html, /Multiply by/);
});

test("Ctrl-C ends it cleanly, in the middle of a run", async () => {
    await learner.edit(".playground", "int main() { for (volatile int turn = 0;;) turn = 1; }\n");
    await learner.submit(".playground", "run");
    assert.equal(await server.stop("SIGINT"), 0);
});
